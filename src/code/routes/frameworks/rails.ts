import { posix } from 'node:path';
import { groupBy } from '../../../system/groups.ts';
import { factsIn } from '../../graph/declarations.ts';
import type { OwnCode } from '../../own-code.ts';
import { folded, singular } from '../../spelling.ts';
import { innermost, nested } from '../../syntax/collections.ts';
import { type Call, type Expression, entriesOf, isOn, type Located, textOf, textsOf } from '../../syntax/expression.ts';
import type { Registration } from '../file-routes.ts';
import { FILE } from '../file-routes.ts';
import type { Framework } from '../framework.ts';
import type { Served } from '../handlers.ts';
import { methodOf } from '../methods.ts';
import type { Routing } from '../routing.ts';

const VERB = /^(?:get|post|put|patch|delete|match|root)$/;
/** Each action's methods, whether it is of one member, and what follows in its path. */
const ACTIONS: Record<string, [methods: string[], isMember: boolean, ending: string]> = {
  index: [['GET'], false, ''],
  create: [['POST'], false, ''],
  new: [['GET'], false, 'new'],
  show: [['GET'], true, ''],
  edit: [['GET'], true, 'edit'],
  update: [['PATCH', 'PUT'], true, ''],
  destroy: [['DELETE'], true, ''],
};

const DEVISE_PATHS = [
  '',
  ...'sign_in sign_out sign_up edit cancel password/* confirmation/* unlock/* auth/*'.split(' '),
];
/** The controllers that Rails and the usual gems bring with them. */
const LIBRARY_CONTROLLER = /(?:^|\/)(rails|devise\w*|active_storage|doorkeeper|clearance)\//;

/** What the blocks around a line say. */
interface Context {
  path: string;
  module: string;
  /** The path of the namespaces alone, where shallow members lie. */
  shallowPath: string;
  shallow?: boolean;
  controller?: string;
  resource?: { collection: string; member: string };
}

const TOP: Context = { path: '', module: '', shallowPath: '' };

export const rails: Framework = {
  name: 'Rails',
  files: /(?:^|\/)config\/routes(?:\/.*)?\.rb$/,
  registers: /^/,
  joins: /^/,

  read(source, routing) {
    const calls = source.calls(
      /^(?:get|post|put|patch|delete|match|root|resources?|namespace|scope|member|collection|shallow|controller|concerns?|draw|devise_for|mount)$/,
    );
    const concerns = new Map(
      calls.filter(({ name }) => name === 'concern').map((call) => [textOf(call.args[0]), call]),
    );
    const blocks = nested(calls.flatMap(({ block }) => block ?? []).sort((a, b) => a.start - b.start));
    const callsIn = groupBy(calls, ({ start }) => innermost(blocks, start)?.start);
    const blocksOf = (call: Call) => {
      const used = (call.name === 'concerns' ? call.args : [call.options.get('concerns')]).flatMap(textsOf);
      // A concern is declared before its use, so none can take itself in.
      const earlier = used.flatMap((name) => concerns.get(name) ?? []).filter(({ end }) => end <= call.start);
      return [call, ...earlier].flatMap(({ block }) => block ?? []);
    };
    const walk = (block: Located | undefined, outer: Context) => {
      for (const call of callsIn.get(block?.start)?.filter(({ name }) => name !== 'concern') ?? []) {
        for (const context of enter(call, outer, routing)) for (const inner of blocksOf(call)) walk(inner, context);
      }
    };
    walk(undefined, TOP);
  },

  async serve(registration, file, code) {
    const action = await actionOf(registration, file, code);
    return registration.methods.map((method) => ({ method, ...action }));
  },
};

async function actionOf({ handler }: Registration, file: string, code: OwnCode): Promise<Omit<Served, 'method'>> {
  const [controller, name] = handler?.name.split('#') ?? [];
  if (!controller || !name) return {};
  const folder = posix.join(file.slice(0, file.lastIndexOf('config/')), 'app/controllers');
  // A singular resource has a plural controller.
  const stem = posix.join(folder, controller);
  const isIt = (path: string) => singular(folded(path.replace('_controller.rb', ''))) === singular(folded(stem));
  const home = code.graph.files.in(posix.dirname(stem)).find(isIt);
  if (!home) {
    const library = LIBRARY_CONTROLLER.exec(controller)?.[1];
    return library ? { library } : { broken: { code: 'no-controller', name: `${stem}_controller.rb` } };
  }
  const facts = await factsIn(code.index, [home]);
  const action = facts.find(({ declaration }) => declaration.name === name && declaration.kind === 'function');
  // Rails renders an action's template even if the action is empty or absent.
  const views = code.graph.files.in(home.replace('/controllers/', '/views/').replace('_controller.rb', ''));
  if (views.some((path) => posix.basename(path).startsWith(`${name}.`))) return {};
  if (action) return { handler: action };
  const mayInherit = /^\s*include |< (?!(?:\w+::)*(?:Application|Base|Api)(?:Controller)?\b|ActionController)/m;
  return mayInherit.test(code.text(home)) ? {} : { broken: { code: 'no-action', name, owner: home } };
}

/** Registers what a line of the routes declares, and gives the contexts in which its block is read. */
function enter(call: Call, outer: Context, routing: Routing): Context[] {
  const option = (name: string) => textOf(call.options.get(name));
  const first = textOf(call.args[0]);
  if (VERB.test(call.name)) registerVerb(call, outer, routing);
  if (call.name === 'devise_for' || call.name === 'mount') registerEngine(call, outer, routing);
  if (call.name.startsWith('resource'))
    return call.args.flatMap(textsOf).map((name) => enterResource(name, call, outer, routing));
  if (call.name === 'member' || call.name === 'collection')
    return [{ ...outer, path: outer.resource?.[call.name] ?? outer.path }];
  if (call.name === 'shallow') return [{ ...outer, shallow: true }];
  if (call.name === 'controller') return [{ ...outer, controller: `${outer.module}/${first}` }];
  if (call.name === 'draw' && first)
    routing.mount({ on: FILE, prefix: outer.path, child: { name: '', module: `config/routes/${first}` } });
  if (call.name !== 'namespace' && call.name !== 'scope') return [outer];
  const path = option('path') ?? first ?? '';
  const module = option('module') ?? (call.name === 'namespace' ? first : '');
  return [
    {
      ...outer,
      path: `${outer.path}/${path}`,
      shallowPath: `${outer.shallowPath}/${path}`,
      module: `${outer.module}/${module}`,
    },
  ];
}

function registerEngine({ name, args, options, line }: Call, { path }: Context, routing: Routing): void {
  if (name === 'mount') {
    // `mount Sidekiq::Web => '/jobs'` has its path as the value of its first option.
    const at = textOf(options.get('at') ?? [...options.values()][0]);
    if (at) routing.registerLibrary('a mounted engine', FILE, [`${path}/${at}/*`], line);
    return;
  }
  const prefix = `${path}/${textOf(options.get('path')) ?? textOf(args[0])}`;
  const renamed = [...entriesOf(options.get('path_names')).values()].flatMap(textsOf);
  routing.registerLibrary(
    'Devise',
    FILE,
    [...DEVISE_PATHS, ...renamed].map((ending) => `${prefix}/${ending}`),
    line,
  );
}

function enterResource(name: string, { name: kind, options, line }: Call, outer: Context, routing: Routing): Context {
  const isSingle = kind === 'resource';
  const own = textOf(options.get('path')) ?? name;
  const shallow = options.has('shallow') ? isOn(options.get('shallow')) : outer.shallow;
  const collection = `${outer.path}/${own}`;
  const base = shallow ? `${outer.shallowPath}/${own}` : collection;
  const member = isSingle ? collection : `${base}/:${textOf(options.get('param')) ?? 'id'}`;
  const controller = `${outer.module}/${textOf(options.get('module')) ?? ''}/${textOf(options.get('controller')) ?? name}`;
  const only = options.has('only') ? textsOf(options.get('only')) : Object.keys(ACTIONS);
  const except = [...textsOf(options.get('except')), ...(isSingle ? ['index'] : [])];
  for (const [action, [methods, isMember, ending]] of Object.entries(ACTIONS)) {
    if (!only.includes(action) || except.includes(action)) continue;
    routing.register({
      on: FILE,
      methods,
      path: `${isMember ? member : collection}/${ending}`,
      line,
      handler: { name: `${controller}#${action}` },
    });
  }
  const path = isSingle ? collection : `${base}/:${singular(name)}_id`;
  return { ...outer, path, shallow, controller, resource: { collection, member } };
}

function registerVerb(call: Call, context: Context, routing: Routing): void {
  const { name, args, options, line } = call;
  // `get 'login' => 'sessions#new'` has its path as a key.
  const [key, value] = args.length === 0 ? ([...options][0] ?? []) : [];
  const own = name === 'root' ? '' : (textOf(options.get('path')) ?? textOf(args[0]) ?? key ?? '');
  const on = textOf(options.get('on'));
  const prefix = on === 'member' || on === 'collection' ? context.resource?.[on] : undefined;
  const to = options.get('to') ?? value ?? (name === 'root' ? args[0] : undefined);
  const target = options.has('controller') ? undefined : targetOf(own, to, textOf(options.get('action')), context);
  const methods =
    name === 'match' ? textsOf(options.get('via')).map(methodOf) : [name === 'root' ? 'GET' : methodOf(name)];
  const path = `${prefix ?? context.path}/${own}`.replace(/\(\.:format\)/, '').replace(/\((\/?:\w+)\)/g, '$1?');
  routing.register({ on: FILE, methods, path, line, handler: target ? { name: target } : undefined });
}

/** `controller#action`, as the route gives it or as its path implies: `get 'photos/search'`, `post :publish`. */
function targetOf(path: string, to: Expression | undefined, action: string | undefined, context: Context) {
  const written = textOf(to);
  if (written?.includes('#')) return `${context.module}/${written}`;
  const [, controller, implied] = (to ? undefined : /^\/?(?:([\w/]+)\/)?([\w-]+)$/.exec(path)) ?? [];
  const name = action ?? written ?? implied?.replaceAll('-', '_');
  const owner = controller && !action ? `${context.module}/${controller}` : context.controller;
  return name && owner && `${owner}#${name}`;
}
