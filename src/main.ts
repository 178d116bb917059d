// The program: picks a command, runs it, and turns its outcome into output and an exit code.

import { complain, write } from "./cli/output.ts";
import { runCommand } from "./cli/run.ts";

runCommand(process.argv.slice(2))
  .then(({ output = "", code = 0 }) => {
    write(output);
    process.exit(code);
  })
  .catch((error: unknown) => {
    complain(error);
    process.exit(2);
  });
