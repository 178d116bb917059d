// Where the filter keeps its state.

import { join } from "node:path";
import { homeFolder } from "../store/home.ts";

export function modelFolder(): string {
  return join(homeFolder(), "model");
}

export function calibrationFile(): string {
  return join(modelFolder(), "calibration.json");
}

export function weightsFolder(): string {
  return join(modelFolder(), "weights");
}

export function runtimeFolder(): string {
  return join(modelFolder(), "runtime");
}
