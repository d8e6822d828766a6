/** `npm run reproduce -- [PART...] [--full]` prints the published tables beside ours, as Markdown. */
import { Argument, program } from 'commander';
import * as paper from './paper.js';
import * as thesis from './thesis.js';

/** What `reproduce/thesis.ts` and `reproduce/paper.ts` export. */
interface Publication {
  PARTS: string[];
  reproduce(options: { full: boolean; only: string[] }): Promise<void>;
}

const PUBLICATIONS = Object.entries<Publication>({ thesis, paper });
const CHOICES = PUBLICATIONS.flatMap(([name, { PARTS }]) => [name, ...PARTS.map((part) => `${name}:${part}`)]);
const EVERYTHING = PUBLICATIONS.map(([name]) => name);

program
  .name('npm run reproduce --')
  .description('Reproduces the SentiStorm thesis and the SentiKLUE paper from the data in $SENTIWASM_DATA.')
  .addArgument(new Argument('[parts...]', 'what to reproduce').choices(CHOICES).default(EVERYTHING, 'everything'))
  .option('--full', 'also run the slow cross-validations of the RBF SVM', false)
  .action(async (chosen: string[], { full }: { full: boolean }) => {
    for (const [name, { PARTS, reproduce }] of PUBLICATIONS) {
      const only = PARTS.filter((part) => chosen.includes(name) || chosen.includes(`${name}:${part}`));
      if (only.length > 0) await reproduce({ full, only });
    }
  });

await program.parseAsync();
