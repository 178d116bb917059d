// The zip that scripts/build.ts embeds. Its file name holds a hash of its content.

declare module "model-runtime.zip" {
  const path: string;
  export default path;
}
