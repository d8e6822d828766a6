import { expect, test } from 'vitest';
import { escapeControls, printable } from '../../src/report/terminal.js';

test('what a terminal would obey is spelt out', () => {
  expect(escapeControls('\u001b[2J\u009b\r\u007f\u202e\t👩‍🔧\n')).toBe(
    '\\u001b[2J\\u009b\\u000d\\u007f\\u202e\t👩‍🔧\n',
  );
  expect(printable('a\r\nb\tc\u0007')).toBe('a b c\\u0007');
});
