"""Trains the network. Usage: train.py STEPS WEIGHTS.bin CELLS.npz...

Each batch takes an equal share from each file of cells that is named. Training goes on from
WEIGHTS.bin, if that exists.
"""

import struct
import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from samples import CELL, FOREIGN, MARKINGS, SIDE, SYMBOLS, UNKNOWN

# The network sees INPUT pixels each way, which cover SPAN cells.
INPUT = 36
SPAN = 1.25
# Each layer's kernel, stride, padding and channels.
LAYERS = [
    (6, 2, 0, 32),
    (3, 2, 1, 48),
    (3, 1, 1, 48),
    (3, 2, 1, 64),
    (3, 1, 1, 64),
    (4, 1, 0, 128),
]
# The symbol, the quarter turn, whether it is handwritten, the markings, and a total's tens and
# units. The last of the units says that there is no total.
OUTPUTS = [len(SYMBOLS), 4, 1, len(MARKINGS), 5, 11]
BATCH = 128
TURNED = 9

Cells = dict[str, Tensor]


def network() -> nn.Sequential:
    layers: list[nn.Module] = []
    before = 1
    for kernel, stride, padding, channels in LAYERS:
        layers.append(nn.Conv2d(before, channels, kernel, stride, padding, bias=False))
        layers += [nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    return nn.Sequential(*layers, nn.Conv2d(before, sum(OUTPUTS), 1))


def distorted(cells: Cells) -> Tensor:
    """The network's input, with each crop moved, stretched, bent and faded a little."""
    count = len(cells["crop"])
    change = torch.eye(2, 3) + torch.randn(count, 2, 3) * torch.tensor([0.05, 0.05, 0.055])
    change *= SPAN * CELL / SIDE * (1 + torch.randn(count, 1, 1) * 0.04)
    steps = torch.linspace(-1, 1, 4) * (1 - 1 / INPUT)
    y, x = torch.meshgrid(steps, steps, indexing="ij")
    knots = torch.einsum("nij,jyx->niyx", change, torch.stack([x, y, torch.ones(4, 4)]))
    knots += torch.randn(count, 2, 4, 4) * torch.rand(count, 1, 1, 1) * 0.035
    places = functional.interpolate(knots, INPUT, mode="bilinear", align_corners=True)
    crops = cells["crop"][:, None].float()
    crops = functional.grid_sample(crops, places.permute(0, 2, 3, 1), "bilinear", "border", False)
    ink = cells["ink"].float().view(-1, 1, 1, 1) * (torch.randn(count, 1, 1, 1) * 0.25).exp()
    return (crops.mean((2, 3), keepdim=True) - crops) / ink * 3


def loss(model: nn.Module, cells: Cells) -> Tensor:
    """The loss on a batch, whose first few cells are turned anticlockwise."""
    crops = distorted(cells)
    turns = torch.zeros(len(crops), dtype=torch.long)
    for index in range(TURNED):
        turns[index] = index % 3 + 1
        crops[index] = crops[index].rot90(index % 3 + 1, (1, 2)).clone()
    with torch.autocast("cpu", torch.bfloat16):
        outputs = model(crops.contiguous(memory_format=torch.channels_last))
    symbol, turn, written, markings, tens, units = outputs.float().flatten(1).split(OUTPUTS, 1)
    truth, style, total = cells["symbol"], cells["handwritten"].float(), cells["total"]
    filled, upright, is_corner = truth > 0, turns == 0, total != UNKNOWN

    def entropy(guess: Tensor, right: Tensor) -> Tensor:
        return functional.cross_entropy(guess, right, reduction="none", label_smoothing=0.003)

    binary = functional.binary_cross_entropy_with_logits
    of_doubt = -symbol.log_softmax(1)[:, 1:].mean(1) * (truth == FOREIGN)
    of_symbol = entropy(symbol, truth.clamp(min=0)) * ((filled & upright) | (truth == 0))
    of_turn = entropy(turn, turns) * filled
    of_style = binary(written[:, 0], style, reduction="none") * (style != UNKNOWN) * upright
    of_markings = binary(markings, cells["markings"].float(), reduction="none").sum(1) * ~is_corner
    of_tens = entropy(tens, total.clamp(min=0) // 10)
    of_total = (of_tens + entropy(units, (total % 10).where(total > 0, 10))) * is_corner * upright
    parts = of_symbol + 0.3 * (of_doubt + of_turn) + 0.5 * (of_style + of_markings + of_total)
    return parts.mean()


def batch(sets: list[Cells]) -> Cells:
    picks = [(it, torch.randint(len(it["crop"]), (BATCH // len(sets),))) for it in sets]
    joined = {name: torch.cat([it[name][rows] for it, rows in picks]) for name in sets[0]}
    order = torch.randperm(len(joined["crop"]))
    return {name: column[order] for name, column in joined.items()}


def train(model: nn.Module, sets: list[Cells], steps: int) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    rate = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, steps, pct_start=0.08)
    recent = 0.0
    for step in range(1, steps + 1):
        optimiser.zero_grad()
        value = loss(model, batch(sets))
        torch.autograd.backward(value)
        optimiser.step()
        rate.step()
        recent += value.item()
        if step % 250 == 0:
            print(f"step {step}: loss {recent / 250:.4f}", flush=True)
            recent = 0.0


def export(model: nn.Sequential) -> bytes:
    """The layers in the form that src/printed/picture/network.rs describes."""
    convolutions = [it for it in model if isinstance(it, nn.Conv2d)]
    norms = [it for it in model if isinstance(it, nn.BatchNorm2d)]
    pairs = zip(convolutions[:-1], norms, strict=True)
    fused = [nn.utils.fuse_conv_bn_eval(layer, norm) for layer, norm in pairs]
    data = b""
    for layer in [*fused, convolutions[-1]]:
        assert layer.bias is not None
        weights = layer.weight.detach().permute(2, 3, 1, 0).numpy()
        scales = np.abs(weights).max((0, 1, 2)) / 127 + 1e-12
        shape = (layer.kernel_size, layer.stride, layer.padding)
        data += struct.pack("4B", *(it[0] for it in shape), layer.out_channels)
        data += np.concatenate([scales, layer.bias.detach().numpy()]).astype("<f4").tobytes()
        data += (weights / scales).round().astype(np.int8).tobytes()
    return data


def restore(model: nn.Sequential, data: bytes, values: Tensor) -> None:
    """Undoes `export`. Each normalisation is set so that it changes nothing for these inputs."""
    for index, layer in enumerate(model):
        if not isinstance(layer, nn.Conv2d):
            continue
        kernel, count = data[0], data[3]
        numbers = torch.tensor(np.frombuffer(data, "<f4", 2 * count, 4))
        scales, biases = numbers.split([count, count])
        weights = np.frombuffer(data, np.int8, layer.weight[:count].numel(), 4 + 8 * count)
        scaled = torch.tensor(weights).view(kernel, kernel, -1, count) * scales
        layer.weight[:count] = scaled.permute(3, 2, 0, 1)
        data = data[4 + 8 * count + len(weights) :]
        if layer.bias is not None:
            layer.bias[:count] = biases
            return
        sums = layer(values)
        model[index + 1].load_state_dict(
            {"weight": sums.std((0, 2, 3)), "bias": sums.mean((0, 2, 3)) + biases}, strict=False
        )
        # Small weights would make each step too large for them.
        layer.weight /= layer.weight.flatten(1).norm(dim=1).view(-1, 1, 1, 1) + 1e-9
        values = (sums + biases.view(-1, 1, 1)).relu()


def main(steps: int, weights: Path, files: list[str]) -> None:
    torch.manual_seed(steps)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    loaded = {it: {k: torch.from_numpy(v) for k, v in np.load(it).items()} for it in set(files)}
    model, sets = network(), [loaded[it] for it in files]
    if weights.exists():
        inputs = torch.cat([distorted(batch(sets)) for _ in range(8)])
        with torch.no_grad():
            restore(model, weights.read_bytes(), inputs)
    nn.utils.convert_conv2d_weight_memory_format(model, torch.channels_last)
    train(model, sets, steps)
    weights.write_bytes(export(model.eval()))


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
