/** What a user would write without our command line: `csv-script.ts IN.csv OUT.csv`. */
import { createReadStream, createWriteStream } from 'node:fs';
import { Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { requirePeer } from '../packages.js';

const { parse } = requirePeer<{ parse(): Transform }>('csv-parse');
const { stringify } = requirePeer<{ stringify(): Transform }>('csv-stringify');
const Sentiment = requirePeer<new () => { analyze(text: string): { score: number } }>('sentiment');

const sentiment = new Sentiment();
let textColumn: number | undefined;

// Rows are arrays, which both libraries handle faster than objects.
const classify = new Transform({
  objectMode: true,
  transform(row: string[], _, done): void {
    if (textColumn === undefined) {
      textColumn = row.indexOf('text');
      row.push('sentiment', 'score');
    } else {
      const { score } = sentiment.analyze(row[textColumn]);
      row.push(score > 0 ? 'positive' : score < 0 ? 'negative' : 'neutral', String(score));
    }
    done(null, row);
  },
});

await pipeline(createReadStream(process.argv[2]), parse(), classify, stringify(), createWriteStream(process.argv[3]));
