/** Runs a Flux topology on Storm's own LocalCluster: Nimbus, a supervisor and ZooKeeper in one JVM. */
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { DataError, UsageError } from '../../base/errors.js';
import { fetchJars } from './jars.js';
import { Reports, type Summary } from './reports.js';

/** Bolts report at each heartbeat, which comes once a second. */
const LAST_REPORTS_MS = 1500;
const LOG_LINES_SHOWN = 12;
const JAVA_FLAGS = ['-Xmx1g', '-XX:+UseSerialGC', '-XX:-UsePerfData'];

export interface ClusterOptions {
  /** The path of a Flux file. */
  topology: string;
  /** The values of its `${…}` properties. */
  properties: Record<string, string | number | boolean>;
  /** Storm's own settings, as `name=value`. They override the topology's. */
  settings: string[];
  /** An empty folder for the cluster's files. */
  folder: string;
  /** The cluster stops by itself after this long. */
  seconds: number;
  signal?: AbortSignal;
  log(line: string): void;
}

/** A file in the package's `deploy/storm/`. This code is built into `dist/node/`. */
export function deployed(name: string): string {
  return join(import.meta.dirname, '../../deploy/storm', name);
}

/** Resolves, with the cluster stopped, once the spout has had all its messages acknowledged. */
export async function runLocalCluster(options: ClusterOptions): Promise<Summary> {
  const jars = await fetchJars(deployed('pom.xml'), () => options.log('fetching Apache Storm through Maven, once'));
  const filter = join(options.folder, 'topology.properties');
  await writeFile(filter, writeProperties(options.properties));
  options.signal?.throwIfAborted();
  const java = spawn(
    'java',
    [
      ...JAVA_FLAGS,
      `-Dstorm.options=${['storm.local.hostname=localhost', ...options.settings]}`,
      `-Djava.io.tmpdir=${options.folder}`,
      // Submitting needs a file to upload, though a local cluster never opens it.
      `-Dstorm.jar=${filter}`,
      `-Dlog4j2.configurationFile=${deployed('log4j2.properties')}`,
      `-Dstorm.local.sleeptime=${options.seconds}`,
      ...['-cp', join(jars, '*'), deployed('LocalRun.java')],
      ...['org.apache.storm.flux.Flux', options.topology, '--filter', filter, '--no-splash', '--no-detail'],
    ],
    { cwd: options.folder },
  );
  await once(java, 'spawn').catch((cause) => {
    throw new UsageError('this needs JDK 25 or later on the PATH', { cause });
  });
  return watch(java, options);
}

async function watch(java: ChildProcessWithoutNullStreams, { signal, log }: ClusterOptions): Promise<Summary> {
  const reports = new Reports();
  const problems = new Set<string>();
  // The cluster holds nothing to save, and the components exit when their input closes.
  const stop = (): unknown => java.kill('SIGKILL');
  const read = (line: string): void => {
    const wasDone = reports.isDone;
    if (!reports.read(line) && line.trim() !== '' && !/^\s/.test(line)) problems.add(line);
    if (problems.size > LOG_LINES_SHOWN) problems.delete([...problems][0]);
    if (reports.isDone && !wasDone) setTimeout(stop, LAST_REPORTS_MS);
  };
  for (const input of [java.stdout, java.stderr]) createInterface({ input }).on('line', read);
  signal?.addEventListener('abort', stop);
  await once(java, 'close');
  signal?.removeEventListener('abort', stop);
  signal?.throwIfAborted();
  if (reports.isDone) return reports.summary();
  for (const line of problems) log(`storm: ${line}`);
  throw new DataError('Storm stopped, by a fault or at the time limit, before every message was acknowledged');
}

/**
 * Flux pastes each value between double quotes in the YAML, so it is escaped as JSON, and then for a properties file.
 * With `$` escaped too, no value is taken for another property.
 */
function writeProperties(properties: ClusterOptions['properties']): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const lines = Object.entries(properties).map(([name, value]) => {
    const yaml = JSON.stringify(String(value))
      .slice(1, -1)
      .replace(/[^ -~]|\$|^ /g, escapeUnit);
    return `${name}=${yaml.replaceAll('\\', '\\\\')}\n`;
  });
  return lines.join('');
}
