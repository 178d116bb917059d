// Files under models/ that are embedded as text.

declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*.jsonl" {
  const text: string;
  export default text;
}
