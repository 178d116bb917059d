// Answers the detector's questions about a TypeScript or JavaScript project.

import type { Site, SourceFile } from "../../code/unit.ts";
import type { Layout } from "../language.ts";
import { declarationsOf } from "../tree/declarations.ts";
import { treeLayout } from "../tree/layout.ts";
import { type Dialect, headOf } from "../tree/modules.ts";
import { actionAtOdds } from "./frameworks.ts";
import { Manifests } from "./manifests.ts";
import { TEST_PATH } from "./obstacles.ts";
import { Resolver, withoutExtension } from "./resolver.ts";
import { ImportPlan } from "./route.ts";
import { Styles } from "./style.ts";

const DIALECT: Dialect = {
  language: "typescript",
  self: "this",
  testPath: TEST_PATH,
  testsStandAnywhere: true,
  customary:
    /^(constructor|main|default|toString|toJSON|render|component(Did|Will)\w+|ng[A-Z]\w+|(before|after)(Each|All)?|GET|POST|PUT|PATCH|DELETE)$/,
  firstBase: /\bextends\s+([\w$]+)\s*(?:<[^{]*)?(?:\bimplements\b|$)/,
  unknowable: /^(arguments|eval|new\.target)$/,
  ofFile: /^(import\.meta|__dirname|__filename|module|exports)$/,
  ofClass: /^(this|super)$/,
  pureCalls: /^(freeze|Set|Map|RegExp|join)$/,
  describers: /^(z|yup|Yup|Joi)$/,
};

/** Bundlers choose between such files by the platform. */
const PLATFORM = /\.(ios|android|native|web|browser|node)$/;

export function typescriptLayout(files: SourceFile[], texts: Map<string, string>): Layout {
  const manifests = new Manifests(texts);
  const resolver = new Resolver(files, manifests);
  const styles = new Styles(files, resolver);
  const moduleOf = ({ file }: Site): string => withoutExtension(file.path).replace(PLATFORM, "");
  return treeLayout(files, {
    dialect: DIALECT,
    nameOf: () => "",
    packageOf: ({ path }) => manifests.packageOf(path)?.name || undefined,
    visibilityOf,
    areAlternatives: (a, b) =>
      a.unit.word === b.unit.word &&
      withoutExtension(a.file.path) !== withoutExtension(b.file.path) &&
      moduleOf(a) === moduleOf(b),
    definitionOf: (file, name) => resolver.definitionOf(file, name),
    importOf: (user, item, name) => new ImportPlan(resolver, styles, user, item, name).route(),
    stepsToOpen({ unit: { name, visibility } }, isHeir) {
      if (name.startsWith("#")) return [`rename \`${name}\` to \`${name.slice(1)}\``];
      if (visibility === "private") return [`make \`${name}\` ${isHeir ? "protected" : "public"}`];
      return visibility === "protected" && !isHeir ? [`make \`${name}\` public`] : [];
    },
    memberName: ({ unit: { name } }, isInClass) => (isInClass ? name : name.replace(/^#/, "")),
    contrast: actionAtOdds,
    isHoisted: (item) => /^[\w\s]*\b(function|interface|type)\b/.test(headOf(item)),
    whyNotCallable(item, user) {
      const { visibility, scopes, owner, within } = item.unit;
      if (visibility === "inline") return "has no name to call it by";
      if (
        scopes.length > 0 &&
        visibility + owner + within === "" &&
        !(user.file === item.file && `${user.unit.scopes}` === `${scopes}`)
      )
        return `is not exported from its namespace`;
      return owner !== "" && /^[\w\s]*\b[gs]et\s+[\w$#]/.test(headOf(item)) ? "is an accessor" : undefined;
    },
  });
}

function visibilityOf({ file, unit }: Site): string {
  const { name, owner, within, visibility } = unit;
  if (visibility === "inline" || within !== "") return "local";
  if (owner !== "") return visibility || "public";
  const isListed = declarationsOf(file).exports.some(({ local, from }) => local === name && from === undefined);
  return visibility !== "" || isListed ? "exported" : "not exported";
}
