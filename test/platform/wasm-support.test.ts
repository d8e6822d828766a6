import { afterEach, expect, test, vi } from 'vitest';
import { UsageError } from '../../src/base/errors.js';
import { Kernel } from '../../src/core/kernel.js';
import { requireWasmSimd } from '../../src/platform/wasm-support.js';

afterEach(() => vi.unstubAllGlobals());

test('this engine passes', async () => {
  await expect(requireWasmSimd()).resolves.toBeUndefined();
});

test('an engine with no WebAssembly is told why', async () => {
  vi.stubGlobal('WebAssembly', undefined);
  const compiling = Kernel.compile({ base64: btoa('any kernel'), staticPages: 0 });
  await expect(compiling).rejects.toThrow(UsageError);
  await expect(compiling).rejects.toThrow(/switched off.*--jitless/);
});

test("a kernel's own fault is not blamed on the engine", async () => {
  await expect(Kernel.compile({ base64: btoa('not WebAssembly'), staticPages: 0 })).rejects.toThrow(
    WebAssembly.CompileError,
  );
});
