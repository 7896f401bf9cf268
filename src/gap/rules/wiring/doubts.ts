import { languageOf, unreadLanguageOf } from '../../../code/languages/index.ts';
import type { OwnCode } from '../../../code/own-code.ts';
import type { Route } from '../../../code/routes/find.ts';
import type { Framework } from '../../../code/routes/framework.ts';
import { isBaseSegment, isLiteral, segmentsOf } from '../../../code/routes/path.ts';
import { folded, singular } from '../../../code/spelling.ts';
import { withoutComments } from '../../../code/syntax/lexicon.ts';
import type { EndpointClaim } from '../../../design/claims/wiring/claim.ts';
import { either, escapePattern, pattern } from '../../../system/patterns.ts';
import type { LoadedDesign } from '../../load-design.ts';
import type { Reason } from '../../reasons.ts';
import { answersTo, fitOf } from './route-match.ts';

/** Ways of serving HTTP whose routes pdca does not read. */
const OTHER_SERVERS = {
  jvm: /ws\.rs|micronaut|javalin|RouterFunction|coRouter/,
  rust: /actix_web|rocket::|warp::/,
  javascript: /hapi|adonisjs|[Ee]lysia|defineEventHandler|createFileRoute|createServerFn/,
  runtimes: /createServer\(|Deno\.serve|Bun\.serve|BaseHTTPRequestHandler/,
  python: /aiohttp import web|tornado|starlette\.routing|[Ll]itestar|[Ss]anic|bottle/,
  serverless: /HttpTrigger|APIGatewayProxy|async fetch\(req/,
  others: /[Ss]inatra|Grape::|Symfony|Slim\\|Vapor|shelf_router|FastEndpoints/,
};
const OTHER_SERVER = pattern`\b${either(Object.values(OTHER_SERVERS))}`;
/** These declare routes in files that also have some which are read. */
const ROUTING_ADD_ON = /@hono\/zod-openapi|io\.ktor\.resources/;
const ROUTED_BY_FILE =
  /(?:^|\/)(?:server\/(?:api|routes)|(?:supabase\/|netlify\/)?functions|app\/routes|src\/routes)\/|^api\//;
/** What a dependency serves with no line of code. */
const LIBRARY_PATHS = [
  { name: 'Spring Boot Actuator', path: /^\/actuator\b/, dependency: /starter-actuator/ },
  { name: 'springdoc', path: /^\/(?:swagger-ui|v3\/api-docs)\b/, dependency: /springdoc/ },
  { name: 'Swagger', path: /^\/(?:api[/-])?(?:docs|swagger)(?:-json|\.json)?$/, dependency: /"[@\w/]*swagger[\w-]*":/ },
];
const IMPLEMENTED_API = /(?:\bimplements|[\w)] :) (\w+Api)\b/;
const BUILD_FILE = /(?:pom\.xml|package\.json|\.gradle(?:\.kts)?)$/;
const IMPORT = /^\s*(?:import|export|\}) .*from /;
const COMMENT = /^\s*(?:\/\/|\/?\*|#|--)/;

/**
 * Why an endpoint that no route matches may be served all the same. Each reason needs code that names its path,
 * so that what was never built stays a gap.
 */
export function doubtAbout(claim: EndpointClaim, frameworks: readonly Framework[], code: OwnCode): Reason | undefined {
  const words = segmentsOf(claim.path).filter((segment) => isLiteral(segment) && !isBaseSegment(segment));
  const last = words.at(-1);
  if (!last) return undefined;
  const spelt = new RegExp(`(?:["'\`}\\w]/|["'])${escapePattern(last)}(?![\\w-])`);
  const library = LIBRARY_PATHS.find(
    ({ path, dependency }) => path.test(claim.path) && code.files(BUILD_FILE, dependency)[0],
  );
  if (library) return { code: 'library-route', name: library.name };
  const generated = generatedApis(code).find((name) => folded(name).startsWith(singular(folded(words[0] ?? last))));
  if (generated) return { code: 'library-route', name: generated };
  const holders = code.index.mentioning(last.split(/[-.{}]/).findLast(Boolean) ?? last);
  const mentions = [...holders, ...code.files(/rout/i).filter(unreadLanguageOf)].flatMap((file) => {
    const lines = code.text(file).includes(last) ? linesOfCode(file, code).filter((line) => spelt.test(line)) : [];
    return lines.length > 0 ? [{ file, lines: lines.join('\n') }] : [];
  });

  const unread = mentions.find(({ file }) => !languageOf(file) && /rout/i.test(file));
  if (unread) return { code: 'unread-language', language: unreadLanguageOf(unread.file) ?? '' };
  const servesItself = frameworks.some(({ isFileBased }) => !isFileBased);
  const byFile =
    frameworks.length > 0
      ? undefined
      : code
          .files(ROUTED_BY_FILE)
          .find((path) => (languageOf(path) || unreadLanguageOf(path)) && words.every((word) => path.includes(word)));
  const hasUnreadRoutes = (text: string) =>
    ROUTING_ADD_ON.test(text) ||
    (OTHER_SERVER.test(text) && !frameworks.some(({ registers, isFileBased }) => !isFileBased && registers.test(text)));
  const server = byFile ?? mentions.find(({ file }) => hasUnreadRoutes(code.text(file)))?.file;
  if (server) return { code: 'unread-server', file: server };

  const tail = escapePattern(claim.path.replace(/\/[:{[<].*/, ''));
  const vendor = mentions.find(({ lines }) => new RegExp(`https://[\\w.-]+(?:/[\\w.-]+){0,2}${tail}`).test(lines));
  if (vendor && !claim.path.startsWith('/api/')) return { code: 'other-host', file: vendor.file };
  const caller = mentions.find(({ lines }) => lines.includes(`/${last}`));
  const isElsewhere = !servesItself && (frameworks.length === 0 || claim.backend);
  return caller && isElsewhere ? { code: 'no-server', file: caller.file } : undefined;
}

/** A design may give a router's prefix in one place, and list its endpoints without it in another. */
export function doubtAboutPrefix(
  claim: EndpointClaim,
  routes: readonly Route[],
  { lines }: LoadedDesign,
): Reason | undefined {
  const wanted = segmentsOf(claim.path);
  if (isBaseSegment(wanted[0] ?? '')) return undefined;
  const text = [...lines.values()].flat().join('\n');
  const route = routes.find((each) => {
    const lead = segmentsOf(each.path).slice(0, -wanted.length);
    const prefix = new RegExp(
      `/${escapePattern(lead.filter((segment) => !isBaseSegment(segment)).join('/'))}(?:/v\\d+)?/?[\\s"'\`)*]`,
    );
    const endsAlike = answersTo(each, claim.method) && fitOf({ ...claim, partial: true }, each.path) === 'yes';
    return endsAlike && !each.broken && !each.stub && lead.every(isLiteral) && prefix.test(text);
  });
  return route && { code: 'prefixed-route', route: route.path };
}

/** The interfaces that controllers implement and that a build generates from OpenAPI, each named after its path. */
function generatedApis(code: OwnCode): string[] {
  const { files } = code.graph;
  return code
    .files(/\.(?:java|kt)$/, /@RestController/, IMPLEMENTED_API)
    .map((path) => IMPLEMENTED_API.exec(code.text(path))?.[1] ?? '')
    .filter((name) => files.endingWith(`${name}.java`).length + files.endingWith(`${name}.kt`).length === 0);
}

/** Those that are neither comments nor imports. */
function linesOfCode(file: string, code: OwnCode): string[] {
  const lexicon = languageOf(file)?.lexicon;
  const text = lexicon ? withoutComments(code.text(file), lexicon) : code.text(file);
  return text.split('\n').filter((line) => !COMMENT.test(line) && !IMPORT.test(line));
}
