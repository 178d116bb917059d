// What the benchmark knows of each language. It does not ask Precedent, so that the peers' input never changes with it.

export interface BenchLanguage {
  title: string;
  /** Matches the paths of its sources and manifests. */
  files: RegExp;
  jscpdFormats: string;
  /** The lines above an item that belong to it: how each kind starts, and how its last line ends. */
  preambles: { opens: RegExp; closes: RegExp; holdsBlankLines?: boolean }[];
  /** A comment of one line that may stand among those, and belongs to the item only if it does. */
  remark: RegExp;
}

const BLOCK_COMMENT = { opens: /^\/\*(?!!)/, closes: /\*\/$/, holdsBlankLines: true };
const DECORATOR = { opens: /^@\w/, closes: /^@[\w.]+(\(.*\))?\s*(#.*|\/\/.*)?$|^[\]}]?\)$/ };

const TABLE = {
  rust: {
    title: "Rust",
    files: /\.rs$|(^|\/)Cargo\.toml$/,
    jscpdFormats: "rust",
    preambles: [
      { opens: /^\/\/\//, closes: /^\/\/\// },
      { opens: /^#\[/, closes: /^(?!\/\/|#!).*\]\s*(\/\/.*)?$/ },
      BLOCK_COMMENT,
    ],
    remark: /^\/\//,
  },
  typescript: {
    title: "TypeScript and JavaScript",
    files: /\.([cm]?[jt]s|[jt]sx)$|(^|\/)(package|[jt]sconfig[^/]*)\.json$|(^|\/)pnpm-workspace\.yaml$/,
    jscpdFormats: "typescript,tsx,javascript,jsx",
    preambles: [BLOCK_COMMENT, DECORATOR],
    remark: /^\/\//,
  },
  python: {
    title: "Python",
    files: /\.py$|(^|\/)(pyproject\.toml|setup\.cfg)$/,
    jscpdFormats: "python",
    preambles: [DECORATOR],
    remark: /^#/,
  },
} satisfies Record<string, BenchLanguage>;

export type LanguageName = keyof typeof TABLE;
export const BENCH_LANGUAGES: Record<LanguageName, BenchLanguage> = TABLE;
export const LANGUAGE_NAMES = Object.keys(TABLE) as LanguageName[];
