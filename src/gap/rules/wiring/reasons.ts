// The words of the rules on routes, tables, variables and dependencies. `../../reasons.ts` takes them in.

import type { Stub } from '../../../code/facts.ts';
import type { Traits } from '../../../code/schema/change.ts';
import { describeStub } from '../../../code/stub.ts';

type InFile = {
  file: string;
};

type Named = {
  name: string;
};

type Difference = {
  actual: string;
  wanted: string;
};

const TRAIT_NAMES = { type: 'its type', required: 'NOT NULL', default: 'its default' };

export const WIRING_REASONS = {
  gone: () => 'it is gone',
  'not-gone': ({ state }: { state: 'registered' | 'there' | 'read' | 'listed' }) =>
    `it should be gone, and is still ${state}`,
  deployed: ({ file }: InFile) => `no code has it, but ${file} may provide or use it`,

  // Endpoints
  'no-route': () => 'no route is registered for it',
  'other-method': ({ method }: { method: string }) => `its path is registered, but not for ${method}`,
  'stub-handler': ({ stub }: { stub: Stub }) => `its handler is a stub: ${describeStub(stub)}`,
  unmounted: () => 'it is registered, but nothing mounts its router or module',
  uncalled: ({ name }: Named) => `it is registered in \`${name}\`, which nothing calls`,
  unimplemented: ({ name }: Named) => `it is declared in \`${name}\`, but no controller implements it`,
  'no-controller': ({ name }: Named) => `it is registered, but there is no ${name}`,
  'no-action': ({ name, owner }: Named & { owner: string }) => `it is registered, but ${owner} has no \`${name}\``,
  'no-handler': ({ name }: Named) => `it is registered, but its handler is not in \`${name}\``,
  'library-route': ({ name }: Named) => `${name} may serve it, and only that library knows`,
  'computed-route': ({ route }: { route: string }) => `${route} may serve it, but only running the code would tell`,
  'prefixed-route': ({ route }: { route: string }) => `it may be ${route}, whose prefix the design names elsewhere`,
  'unread-server': ({ file }: InFile) => `${file} may serve it, in a way whose routes pdca does not read`,
  'other-host': ({ file }: InFile) => `${file} calls it on another host`,
  'no-server': ({ file }: InFile) => `${file} names it, and no server that pdca can read is in this project`,

  // Responses
  'no-endpoint': () => 'its endpoint is not built',
  'unread-handler': () => 'its handler cannot be read',
  'no-status': ({ status }: { status: number }) => `its handler never answers with ${status}`,
  'status-elsewhere': ({ status }: { status: number }) =>
    `its handler does not name ${status}, but middleware or the framework may answer with it`,
  'no-keys': ({ keys }: { keys: string[] }) => `its response has no ${quoted(keys)}`,
  'no-request-keys': ({ keys }: { keys: string[] }) => `its request has no ${quoted(keys)}`,
  'keys-elsewhere': ({ keys }: { keys: string[] }) =>
    `its handler does not name ${quoted(keys)}, which may come with its data`,

  // Tables
  'no-table': () => 'no migration or model creates it',
  'table-missing': ({ table }: { table: string }) => `its table \`${table}\` is missing`,
  'hosted-table': ({ file }: InFile) => `${file} queries the table, but the project does not keep its schema`,
  'unread-schema': ({ file }: InFile) => `${file} may declare it, in a way whose tables pdca does not read`,
  dropped: ({ to }: { to?: string }) => (to ? `a migration renames it to \`${to}\`` : 'a migration drops it'),
  'no-column': ({ table }: { table: string }) => `\`${table}\` has no such column`,
  'open-table': () => 'its table takes its columns from elsewhere',
  nullable: () => 'it may be null where the design has NOT NULL',
  'other-default': ({ actual, wanted }: Omit<Difference, 'actual'> & { actual?: string | null }) =>
    `${typeof actual === 'string' ? `its default is \`${actual}\`` : 'it has no default'} where the design has \`${wanted}\``,
  'unchecked-traits': ({ traits }: { traits: (keyof Traits)[] }) =>
    `not checked: ${traits.map((each) => TRAIT_NAMES[each]).join(', ')}`,
  'no-constraint': ({ table, noun }: { table: string; noun: string }) => `\`${table}\` has no such ${noun}`,
  'other-constraint': ({ kind, parts }: { kind: string; parts: string[] }) =>
    `the nearest ${kind} has (${parts.join(', ')})`,
  'unread-constraint': () => 'its ORM may declare it in a way that pdca does not read',
  'prisma-type': () => 'Prisma generates it',

  // Variables and dependencies
  'not-read': () => 'no code reads it',
  'read-by-key': ({ file }: InFile) => `${file} names it, and reads variables by a computed name`,
  'read-by-others': () => 'the code does not read it, but a library or a service may',
  'not-listed': ({ file }: Partial<InFile>) => (file ? `${file} does not list it` : 'no manifest lists it'),
  'invalid-manifest': ({ file }: InFile) => `${file} is not valid, and no other manifest lists it`,
};

export const WIRING_HINTS = {
  'nearest-route': ({ route }: { route: string }) => `the nearest route is \`${route}\``,
};

function quoted(names: string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}
