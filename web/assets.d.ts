// The bundler reads these files as text.

declare module "*.toml" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

// The page gets a module's address, and the package its bytes in base64.

declare module "*.wasm" {
  const addressOrBase64: string;
  export default addressOrBase64;
}
