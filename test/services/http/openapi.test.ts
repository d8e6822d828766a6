import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { load } from '../../../src/index.js';
import { jsonLines, MODEL } from '../support.js';
import { LINES, serverFor } from './support.js';

const JSON_TYPE = 'application/json';
const ORIGIN = 'https://app.example';
const { server, post } = await serverFor(await load(MODEL), { cors: [ORIGIN] });
const document = await (await fetch(`${server.url}/openapi.json`)).json();
const paths = Object.keys(document.paths);

/** The schemas are closed here, so that a field which the document lacks is a fault. */
function faultsOf(value: unknown, schema: object) {
  const closed = JSON.parse(JSON.stringify({ ...schema, components: document.components }), (_, part) =>
    part?.type === 'object' ? { ...part, additionalProperties: false } : part,
  );
  const validate = new Ajv2020({ strict: false, validateSchema: false }).compile(closed);
  return validate(value) ? [] : validate.errors;
}

test('the document has every route', () => {
  expect(paths.join(' ')).toBe('/classify /sentences /opinions /explain /tag /health /metrics /openapi.json');
});

test.each(paths.filter((path) => document.paths[path].post))(
  '%s takes and gives what the document says',
  async (path) => {
    const { requestBody, responses } = document.paths[path].post;
    const message = { id: 7, text: 'I loved the pasta. The wifi was awful!' };
    const parts =
      path === '/classify'
        ? [
            { ...message, start: 2, end: 7 },
            ...[{ start: 23, end: 27 }, 'wifi', 'seat'].map((target) => ({ ...message, target })),
          ]
        : [];
    for (const body of [message, [message, 'ok', ...parts], { texts: [message] }]) {
      expect(faultsOf(body, requestBody.content[JSON_TYPE].schema)).toEqual([]);
      expect(faultsOf(await (await post(path, body)).json(), responses[200].content[JSON_TYPE].schema)).toEqual([]);
    }
    const lines = jsonLines(await (await post(path, '"good"\n{', LINES)).text());
    expect(lines.map((line) => faultsOf(line, responses[200].content[LINES].schema))).toEqual([[], []]);
    expect(faultsOf(await (await post(path, {})).json(), responses[400].content[JSON_TYPE].schema)).toEqual([]);
    expect(faultsOf({}, responses[200].content[JSON_TYPE].schema)).not.toEqual([]);
  },
);

test('and so does /health', async () => {
  const { schema } = document.paths['/health'].get.responses[200].content[JSON_TYPE];
  expect(faultsOf(await (await fetch(`${server.url}/health`)).json(), schema)).toEqual([]);
});

test('pages of the named origin, and of no other, may read answers of every kind', async () => {
  const preflight = { 'access-control-request-method': 'POST', 'access-control-request-headers': 'content-type' };
  const calls = [
    { method: 'OPTIONS', headers: preflight },
    { method: 'POST', headers: { 'content-type': JSON_TYPE }, body: '"good"' },
    { method: 'POST', headers: { 'content-type': LINES }, body: '"good"' },
    { method: 'POST', headers: { 'content-type': JSON_TYPE }, body: '{' },
  ];
  const allowed = (origin: string) =>
    Promise.all(
      calls.map(async (call) => {
        const response = await fetch(`${server.url}/classify`, {
          ...call,
          headers: { ...call.headers, origin } as never,
        });
        return [response.status, response.headers.get('access-control-allow-origin')];
      }),
    );
  expect(await allowed(ORIGIN)).toEqual([204, 200, 200, 400].map((status) => [status, ORIGIN]));
  expect((await allowed('https://other.example')).map(([, origin]) => origin)).toEqual([null, null, null, null]);
});
