import { UsageError } from '../base/errors.js';

/** Imports code that needs optional peer dependencies. If one is missing, the error says how to install them. */
export async function importWithPeers<Module>(
  command: string,
  peers: string[],
  importer: () => Promise<Module>,
): Promise<Module> {
  try {
    return await importer();
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    const install = `npm install ${peers.join(' ')}`;
    throw new UsageError(
      `sentiwasm ${command} needs packages that are not installed; run "${install}" (with -g if sentiwasm is global)`,
      { cause },
    );
  }
}
