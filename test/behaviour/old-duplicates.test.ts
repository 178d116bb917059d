// Changes that leave little of an old duplicate's text, and still add no copy.

import { cleanUpProjects } from "../support/project.ts";
import { QUIET, scenarios } from "../support/scenario.ts";

cleanUpProjects();

const both = (text) => ({ maps: text, charts: text });
const list = (words) => `pub const LAYERS: &[&str] = &[${words.replace(/\w+/g, '"$&",')}];\n`;
const LAYERS = "roads rivers rails borders forests glaciers harbours";
const COST = `pub fn toll(trip: &Trip) -> u32 {
    trip.legs.iter().map(|leg| leg.distance * leg.rate).sum::<u32>() + trip.ferry - trip.voucher.min(trip.ferry)
}
`;
const RENAMED = {
  toll: "fare",
  Trip: "Tour",
  legs: "hops",
  distance: "km",
  rate: "cents",
  ferry: "boat",
  voucher: "pass",
};

scenarios({
  "both lists are sorted": {
    modules: both(list(LAYERS)),
    steps: [[both(list(LAYERS.split(" ").sort().join(" "))), QUIET]],
  },
  "both lists more than double": {
    modules: both(list(LAYERS)),
    steps: [[both(list(`${LAYERS} dunes reefs canals peaks marshes quarries orchards tunnels dams piers`)), QUIET]],
  },
  "every name in both functions changes": {
    modules: both(COST),
    steps: [[both(COST.replace(/\w+/g, (word) => RENAMED[word] ?? word)), QUIET]],
  },
  "but two equal stubs that get the same body are a copy": {
    modules: both("pub fn toll(trip: &Trip) -> u32 {\n    todo!()\n}\n"),
    steps: [[both(COST), ["charts:toll, maps:toll ~"]]],
  },
  "a stash that brings back a copy deleted before the start": {
    modules: both(COST),
    prepare: (project) => project.write({ "src/charts.rs": "" }),
    steps: [[(project) => project.git("stash", "-q"), QUIET]],
  },
  "a squash merge, until it is committed": {
    modules: { maps: COST, charts: "" },
    prepare(project) {
      project.git("switch", "-q", "-c", "side");
      project.write({ "src/charts.rs": COST }).commit().git("switch", "-q", "main");
    },
    steps: [[(project) => project.git("merge", "-q", "--squash", "side"), QUIET]],
  },
});
