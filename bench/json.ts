// The part of Precedent's JSON output that the benchmarks read.

export interface JsonGroup {
  places: { path: string; start_line: number; end_line: number; name: string; new: boolean }[];
}
