const { readFileSync } = require('node:fs');
const answers = require('./answers.cjs');

test('require', async () => {
  expect(await answers(require('sentiwasm'), require('sentiwasm/accurate'))).toBe(
    readFileSync('expected.json', 'utf8'),
  );
});
