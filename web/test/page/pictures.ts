// Photos and books.

import assert from "node:assert/strict";
import { PUZZLE, SOLUTION, USUAL, example, withCell } from "../grids";
import { book, picture } from "../printing";
import { scenario } from "../scenario";

scenario("a photo is read beside its picture, however it comes", async (user) => {
  const photo = example("photo.jpg");
  const ways = [
    user.upload.bind(user, "camera"),
    user.upload.bind(user, "photo"),
    user.drop.bind(user),
    (name: string, content: Buffer) => user.send("paste", { [name]: content }),
  ];
  for (const give of ways) {
    await give("photo.jpg", photo);
    await user.control("The grid in your picture");
    await user.reads("#status", "Classic rules");
    assert.match(await user.digits(), /^(\.*\d){17}/);
    await user.press("Clear");
    await user.reads("#status", "Paste a grid");
  }
  assert.equal(await user.count("#photo-input[capture]"), 0);
});

scenario("each unsure cell is put right or confirmed with one tap", async (user) => {
  await user.visit(`${user.home}#${withCell(PUZZLE, 1, 1, "8")}&unsure=0,4`);
  await user.sees("undecided unsure", "Please check 2 cells");
  await user.reads("#close-up", "Row 1, column 1 was read as 8");
  await user.press("3");
  await user.reads("#close-up", "Row 1, column 5 was read as 6");
  await user.sees("undecided unsure", "Please check 1 cell");
  await user.press("It is right");
  await user.sees("pass good", "A proper puzzle");
  assert.equal(await user.digits(), PUZZLE);
});

scenario("a book's failures are listed by page", async (user) => {
  await user.drop("book.pdf", example("book.pdf"));
  await user.reads("#file", /Page \d/, /\d+ grids checked/);
  await user.reads("#status[data-tone=bad]", /\d of \d+ grids fail/);
  assert.match(await user.digits(), /\d/);
});

scenario("a double tap settles only the cell that was asked about", async (user) => {
  for (const label of ["It is right", "3"]) {
    await user.visit(`${user.home}#${PUZZLE}&unsure=0,4`);
    await (await user.control(label)).click({ count: 2 });
    await user.sees("undecided unsure", "Please check 1 cell");
    await user.reads("#close-up", "Row 1, column 5 was read as 6");
  }
});

scenario("either grid of a photo can be chosen and played", async (user) => {
  await user.drop("paper.png", await picture(user.page, [USUAL, PUZZLE, SOLUTION]));
  await user.sees("pass good", "All 3 grids pass", "Grid 1");
  assert.equal(await user.digits(), USUAL);
  await user.press("Show the next grid in the picture");
  await user.reads("#status h3", "Grid 2: A proper puzzle");
  await user.enter(1, 2, "9");
  await user.sees("fail bad", "Grid 2: 1 digit is wrong");
  await user.press("Previous");
  await user.press("Next");
  assert.equal(await user.digits(), withCell(PUZZLE, 1, 2, "9"));
});

scenario("a book of puzzles is paired with its book of solutions", async (user) => {
  const numbered = (word: string, grids: string[]): string =>
    book(grids.map((grid, at) => [`${word} ${at + 1}`, grid]));
  const mirrored = (grid: string): string => grid.split("").reverse().join("");
  await user.send("drop", {
    "back.pdf": numbered("Solution", [SOLUTION, withCell(mirrored(SOLUTION), 1, 2, "9")]),
    "front.pdf": numbered("Puzzle", [PUZZLE, mirrored(PUZZLE)]),
  });
  await user.sees("fail bad", "1 of 2 grids fails", /back.pdf · Page 2.*The solution is wrong/);
  await user.reads("#choices", /row 1, column 2 \(r1c2\) to 7/);
  assert.doesNotMatch(await user.textOf("main"), /answer|progress|so far/i);
  await user.press("Check the files separately");
  await user.sees("fail bad", "1 of 4 grids fails");
});

scenario("a fault in a scanned solution is shown beside that scan", async (user) => {
  const shownPicture = async (): Promise<string | null> => {
    await user.control("The grid in your picture");
    return user.page.$eval("#photo-whole image", (it) => it.getAttribute("href"));
  };
  const back = await picture(user.page, [withCell(SOLUTION, 1, 2, "9")]);
  await user.send("drop", { "front.png": await picture(user.page, [PUZZLE]), "back.png": back });
  await user.sees("fail bad", "back.png", "The solution is wrong");
  const shown = await shownPicture();
  await user.drop("back.png", back);
  await user.sees("fail bad", "This grid breaks a rule");
  assert.equal(shown, await shownPicture());
});

scenario(
  "where a digit may be the player's, the page asks before it passes a puzzle",
  async (user) => {
    const address = `${user.home}#${PUZZLE}&unmarked=4`;
    await user.visit(address);
    await user.sees("pass unsure", "Which digits are yours");
    await user.press("They are all printed");
    await user.sees("pass good", "A proper puzzle");
    await user.visit(address);
    await user.settles();
    await user.press("Mark my digits");
    await user.select(1, 5);
    await user.sees("pass bad", "several solutions");
  },
);
