// What a project can set, and in which file.

export const SETTINGS_FILE = "precedent.yaml";

export interface Settings {
  exclude: string[];
  languages: string[];
  min_score: number;
  tests: boolean;
  filter: boolean;
}
