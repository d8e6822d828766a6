import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let the built files be served from any folder.
  base: './',
  worker: { format: 'es' },
  // Each model and each peer is one large module, fetched only when it is needed.
  build: { chunkSizeWarningLimit: 5000 },
  // The scan would miss what only the workers import, and the page would reload in the middle of a race.
  optimizeDeps: { entries: ['index.html', '*/*worker.ts'] },
});
