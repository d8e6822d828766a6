/** `npm run reproduce -- [PART...] [--full]` prints the published tables beside ours, as Markdown. */
import { Argument, program } from 'commander';

/** What `reproduce/PART.ts` exports. */
interface Part {
  reproduce(options: { full: boolean }): Promise<void>;
}

const PARTS = ['thesis', 'paper'];

program
  .name('npm run reproduce --')
  .description('Reproduces the SentiStorm thesis and the SentiKLUE paper from the data in $SENTIWASM_DATA.')
  .addArgument(new Argument('[parts...]', 'what to reproduce').choices(PARTS).default(PARTS, 'both'))
  .option('--full', 'also run the slow cross-validations of the RBF SVM', false)
  .action(async (names: string[], options: { full: boolean }) => {
    for (const name of names) {
      const part: Part = await import(`./${name}.js`);
      await part.reproduce(options);
    }
  });

await program.parseAsync();
