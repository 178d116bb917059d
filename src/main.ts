// The program: picks a command, runs it, and turns its outcome into output and an exit code.

import { UserError } from "./base/errors.ts";
import { complain, print, unlessReaderLeft } from "./cli/output.ts";
import { runCommand } from "./cli/run.ts";

runCommand(process.argv.slice(2))
  .then(async ({ output = "", code = 0 }) => {
    await print(output).catch(unlessReaderLeft);
    process.exit(code);
  })
  .catch(async (error: unknown) => {
    try {
      if (!(error instanceof UserError)) (await import("./store/error-log.ts")).logError("command", error);
      complain(error);
    } finally {
      process.exit(2);
    }
  });
