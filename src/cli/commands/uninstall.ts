// `precedent uninstall`.

import { uninstall } from "../../harness/install.ts";
import type { Command } from "../command.ts";
import { harnessCommand } from "./install.ts";

export const command: Command = harnessCommand(uninstall);
