// What installing needs to know of a kind of file.

/** One kind of file, as text in and text out. `undefined` stands for no file. Throws where the text is not understood. */
export interface FileFormat {
  holdsPrecedent(text: string): boolean;
  /** `program` is the command line that starts Precedent. */
  withPrecedent(text: string | undefined, program: string[]): string;
  withoutPrecedent(text: string): string | undefined;
  /** The text of a file that sets nothing, if the format has one. */
  blank?: string;
}
