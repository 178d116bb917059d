// Checks a log against the SARIF 2.1.0 schema.

import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";

// One of the schema's own patterns is not valid with the `u` flag.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

export function schemaErrors(log) {
  return validate(log) ? [] : validate.errors;
}
