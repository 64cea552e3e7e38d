// A chat server on loopback that follows a script, and small tasks to search on.
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { folderWith, withServer } from "../support.ts";

export const KEY = "sk-scripted-0123456789";

export const edit = (search, replace) => `<<<<<<< SEARCH\n${search}\n=======\n${replace}\n>>>>>>> REPLACE`;
export const fenced = (source) => `\`\`\`\n${source.trimEnd()}\n\`\`\``;

/** A step that answers with this status and JSON. */
export const answer =
  (status, body, headers = {}) =>
  (response) => {
    response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "1", ...headers });
    response.end(JSON.stringify(body));
  };

export function completion(content, { finish = "stop", refusal = null, ...rest } = {}) {
  const choices = [{ index: 0, finish_reason: finish, message: { role: "assistant", content, refusal } }];
  return answer(200, { choices, usage: { prompt_tokens: 1000, completion_tokens: 500 }, ...rest });
}

/**
 * Runs `work` with OPENAI_BASE_URL at a server, and gives it the list of requests so far. `script` is a list of steps,
 * or a function from a request and its index to one. A step is a reply's text, or a function of the response.
 */
export function withModel(script, work) {
  const requests = [];
  async function handler(incoming, response) {
    const body = await json(incoming);
    const request = { body, headers: incoming.headers, text: body.messages.map(({ content }) => content).join("\n") };
    const at = requests.push(request) - 1;
    const step = (Array.isArray(script) ? script[at] : await script(request, at)) ?? answer(418, {});
    (typeof step === "string" ? completion(step) : step)(response);
  }
  return withServer(handler, (address) => {
    Object.assign(process.env, { OPENAI_BASE_URL: `${address}/v1`, OPENAI_API_KEY: KEY });
    return work(requests);
  });
}

export const taskFile = (text) => join(folderWith({ "small.yaml": text }), "small.yaml");

export const smallAnomalyTask = () => taskFile("extends: anomaly-demo\nobjective: { cases: 6 }\n");

/** A detector that gets better with `skill`, from 0 to 1. */
export const detector = (skill) => `// EVOLVE-BLOCK-START
export function detect(train, test) {
  const mean = train.reduce((sum, row) => sum + row[0], 0) / train.length;
  const skill = ${skill};
  return test.map((row) => skill * Math.abs(row[0] - mean) + 3 * (1 - skill) * Math.random());
}
// EVOLVE-BLOCK-END
`;

export const detectorFile = (skill = 0) => join(folderWith({ "start.ts": detector(skill) }), "start.ts");
