// The program: picks a command, runs it, and turns its outcome into output and an exit code.

import { UserError } from "./base/errors.ts";
import { complain, write } from "./cli/output.ts";
import { runCommand } from "./cli/run.ts";

runCommand(process.argv.slice(2))
  .then(({ output = "", code = 0 }) => {
    write(output);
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
