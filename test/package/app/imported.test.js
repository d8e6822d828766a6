const { readFileSync } = require('node:fs');
const answers = require('./answers.cjs');

test('import()', async () => {
  expect(await answers(await import('sentiwasm'), await import('sentiwasm/accurate'))).toBe(
    readFileSync('expected.json', 'utf8'),
  );
});
