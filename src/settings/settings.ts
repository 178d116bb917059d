// What a project can set, and in which file.

export const SETTINGS_FILE = "precedent.yaml";

/** What the setting `languages` takes. The languages come in a later layer, so a test keeps their list the same. */
export const LANGUAGE_NAMES = ["rust", "typescript", "python"] as const;

export interface Settings {
  exclude: string[];
  languages: string[];
  min_score: number;
  tests: boolean;
  filter: boolean;
}
