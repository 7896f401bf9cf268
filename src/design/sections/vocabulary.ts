import { oneOf } from '../word-lists.ts';

const EXISTING = oneOf('current(?:ly)?, old, previous(?:ly)?, original, legacy, problematic');
const SOFTWARE = oneOf('code, implementation, architecture, signature, api');
const SITUATION = oneOf('state, structure, behaviou?r, flow, design, version, system, situation, problems?, issues?');
const CHANGE = '(?:the )?(?:change|refactor\\w*|fix)';
const CHANGE_KO = oneOf('변경, 수정, 개선, 리팩[터토]링, 적용');

const PLANS = oneOf(`
  work, scope, items?, enhancements?, considerations?, improvements?, extensions?, extensibility, plans?, phases?
  features?, ideas?, use, versions?, additions?, roadmap, decisions?`);
const PLANS_KO = oneOf(`
  구현, 개선, 확장, 과제, 계획, 작업, 고려, 검토, 추가, 지원, 도입, 대비, 적용, 단계, 버전, 로드맵, 권장, 사용, 별도
  phase, pdca, feature, cycle`);
const PLANS_CJK = oneOf('扩展, 优化, 改进, 计划, 规划, 工作, 考虑, 增强, 迭代, 可以, 拡張, 課題, 改善, 対応, 追加');
const STAGE = oneOf('phase, version, release, iteration, milestone, sprint, mvp, v\\d, later, future');

const TEST_LEVEL = oneOf(`
  unit, integration, e2e, end-to-end, smoke, manual, property(?:-based)?, regression, acceptance, widget, component
  api, ui, performance, security, example property`);
const TEST_ASPECT = oneOf(`
  plan, strategy, cases?, scenarios?, scope, design, data, approach, coverage, configuration, files?, setup, matrix
  checklist, helpers?, fixtures?, utilities`);
const TEST_LEVEL_KO = oneOf(
  TEST_LEVEL,
  '단위, 유닛, 통합, 회귀, 수동, 자동, 기능, 성능, 부하, 보안, 컴포넌트, 시나리오, 속성 기반, 핵심, 주요, 신규, [a-z]{3,}',
);
const TEST_ASPECT_KO = oneOf('계획, 전략, 설계, 케이스, 시나리오, 범위, 목록, 코드, 항목, 방법, 파일, 헬퍼');
const TEST_LEVEL_ZH = oneOf('单元, 集成, 属性, 属性基, 性能, 组件, 端到端, 回归, 手动, e2e ?');

const PARTS = oneOf('files?, code, functions?, components?, modules?');
const PROVIDER = oneOf('framework, library, sdk, platform, runtime');

/**
 * The phrases by which a design says what a passage is. Those that take claims away end in closed lists of words:
 * "Deferred work" is for later, while "Deferred payments" is a feature.
 */
export const VOCABULARY = {
  /** Code that the design replaces. */
  old: `
    before(?: ${CHANGE})?, as[- ]?is(?: .*)?, buggy, anti-?patterns?, ${EXISTING} ${SOFTWARE}(?: analysis)?
    root cause(?: analysis)?, problem (?:analysis|statement)
    (?:legacy|old|obsolete|unused) files? clean-?up, 레거시 파일 정리
    ${CHANGE_KO} ?전(?: 코드| 구조)?, (?:이전|문제점?) (?:코드|구조|방식|분석), 현행(?: .*)?, (?:현황|원인) 분석
    (?:현재|기존) ?(?:코드|구현|방식|로직|아키텍처|시그니처)(?: 분석)?
    修改前, 现状(?:分析)?, 当前(?:实现|代码), 変更前, 現状(?:分析)?, sebelum, antes, avant, vorher`,
  /** As a title, the same. As a comment, it may as well describe the value below it. */
  present: `
    ${EXISTING}(?: ${SITUATION}| ${SOFTWARE})*(?: analysis)?, bad, wrong, problems?
    이전, 현황, 문제점?, 기존 (?:구조|동작)(?: 분석)?, 当前状态
    현재(?: ?(?:상태|코드|구조|구현|동작|흐름|문제점?|방식|아키텍처))*(?: 분석)?`,
  fresh: `
    after(?: \\S+)?, after ${CHANGE}, to[- ]?be(?: \\S+)?, (?:new|proposed|target|improved|updated|fixed)(?: \\w+)?
    good, fix, solution, refactored, correct
    ${CHANGE_KO}(?: ?후)?(?: 코드| 구조)?, 이후, 목표, 신규, 해결, 개선안
    修改后, 変更後, sesudah, después, depois, après, nachher`,
  later: `
    (?:future|later|deferred|postponed|post-mvp)(?: ${PLANS})?, next (?:phase|version|release|iteration)s?
    (?:deferred|postponed) (?:to|until|for) (?:a |the |next )*${STAGE}.*, nice to have, won.t do
    (?:out[- ]of[- ]scope|non-?goals?)(?: ${PLANS}| (?:for|in|of) .*)?, not in (?:this )?(?:scope|${STAGE})(?: for .*)?
    (?:향후|추후|차후|후속|나중에?)(?: .*${PLANS_KO}.*| [a-z]+-\\d+)?, 다음 (?:버전|페이즈|사이클)(?:에서.*|으?로.*)?
    (?:(?:이번|구현|설계|개발|mvp) )*범위 ?(?:외|밖|제외|아님), 비목표, 결정 보류
    (?:未来|后续|将来|今後)(?:.*${PLANS_CJK}.*)?, 范围外`,
  /** As a title, a list of things for later. In a cell or a comment, a status like any other. */
  agenda: `
    backlog, roadmap, follow-?ups?, open (?:questions|issues)
    제외(?: 범위| 항목| 사항| 대상)?, 보류(?: 항목| 사항)?, 미결(?:정)?(?: 사항| 항목| 이슈| 과제)?, 対象外`,
  rejected: `
    (?:rejected|discarded|not (?:chosen|selected|adopted))(?: (?:option|alternative|approach|design|idea|solution)e?s?)?
    alternatives?(?: (?:considered|approach(?:es)?|designs?|solutions?))?, considered alternatives
    (?:first|earlier|previous|abandoned) (?:prototypes?|attempts?), what we tried
    (?:architecture |design )?options? (?:comparison|considered)
    (?:검토한 |고려한 )?대안(?: 비교| 검토| 분석)?, 기각(?:됨|안|[된한] (?:대안|방안|옵션|안))?, 미채택, 불채택, 폐기안
    (?:설계 |아키텍처 )?(?:옵션|방안) 비교, 备选方案, 代替案`,
  option: '(?:option|alternative|approach|옵션|방안|대안|方案) ?[a-e1-5](?: .*)?, [a-e1-5] ?안',
  chosen: `
    (?:.* )?(?:selected|chosen|recommended|adopted|accepted|preferred)(?: .*)?, decision
    .*(?:선택|채택|권장|추천|확정)됨?`,
  tests: `
    (?:${TEST_LEVEL} )?test(?:s|ing)?(?: ${TEST_ASPECT})?, correctness properties, verification plan
    (?:${TEST_LEVEL_KO} )?테스트(?: ?${TEST_ASPECT_KO})?, \\S+ 테스트 (?:계획|전략|설계|케이스|시나리오)
    검증 (?:계획|체크리스트|시나리오)
    ${TEST_LEVEL_ZH}?测试(?:策略|计划|用例)?, 正确性属性, テスト(?:方針|戦略|計画|設計|ケース)?, (?:strategi )?pengujian`,
  usage: `
    (?:example |sample )?usage(?: examples?| patterns?)?, examples?, for example, e\\.g, how to use, call sites?
    callers?, pseudo-?code
    (?:사용|호출|활용) ?(?:예시?|예제|법|방법|패턴|측), 예시?, 예제, 의사 ?코드, 使用示例, 示例, 用法, 使用例`,
  background: `
    (?:coding|naming|code|this feature.s) conventions?(?: reference)?, conventions, import order
    (?:file )?import rules, dependency rules, layer structure, context anchor, executive summary, glossary
    (?:version|revision|change) history, changelog, references?, related (?:documents?|work), pipeline references
    change log, table of contents, constitution check, complexity tracking, 목차
    qa results, senior developer review, agent model used, debug log references, completion notes(?: list)?
    previous story (?:insights|intelligence), git intelligence(?: summary)?, self-review, execution handoff
    prior art, see also, trade-?offs?
    risks?(?: (?:and|&) mitigations?| assessment| analysis)?, rollback (?:plan|strategy)
    to (?:remove|revert|undo|roll back) (?:the|this) (?:feature|change)
    (?:코딩|네이밍|명명) ?(?:컨벤션|규칙|규약)(?: 참조)?, (?:변경|버전|개정) 이력, 참고(?: 자료| 문서| 코드)?, 참조(?: 문서)?
    관련 문서, (?:리스크|위험)(?: 요소| 분석| 및 (?:대응|완화|고려|대책).*)?, 롤백 (?:계획|전략|시나리오)`,
  foreign: `
    (?:third[- ]party|upstream|framework)(?:.s)? (?:apis?|types?|interfaces?)(?: reference)?
    provided by (?:\\S+ ){0,2}${PROVIDER}, (?:라이브러리|프레임워크) (?:제공.*|타입|인터페이스)`,
  removed: `
    (?:to be |will be |is |already )?(?:deleted?|removed?|dropped)(?: (?:file|entirely|completely))?
    (?:파일 |전체 |완전 |이미 )?(?:삭제|제거|폐기)(?:됨(?: 확인)?|함|한다| ?예정| ?대상)?, 删除, 移除, 削除, hapus, dihapus`,
  removals: `
    ${PARTS} (?:to (?:be )?)?(?:deleted?|removed?), (?:deleted|removed)(?: ${PARTS})?, to (?:delete|remove)
    (?:delete|remove) (?:these|this|the following)(?: [a-z]+){0,2} (?:${PARTS}|methods?|helpers?|types?)
    deletions, removals, removed (?:routes|endpoints), (?:routes|endpoints) to (?:delete|remove)
    제거(?:할| 대상)? ?(?:라우트|엔드포인트|컴포넌트)(?: 목록)?
    (?:삭제|제거)(?:할|될|되는|된| 대상| 예정)? ?(?:파일|코드|함수)(?: 목록)?, (?:삭제|제거) 대상, 파일 (?:삭제|제거) 목록
    删除的?文件, [删移]除(?:以下|下列).*文件.*`,
  changed: `
    (?:new|create[ds]?|add(?:ed)?|modif(?:y|ied)|update[ds]?|edit(?:ed)?|change[ds]?|extend(?:ed)?)(?: .*)?
    (?:rewrite|refactor(?:ed)?)(?: .*)?
    (?:.* )?(?:신규|생성|추가|수정|변경|확장|재작성|작성|보강), 신규 .*, 新增.*, 添?加, 新建.*, 修改.*, 新規.*, baru`,
  unchanged: `
    existing, unchanged, no changes?(?: needed| required)?, not (?:changed|modified), untouched, keep, kept, reused?
    as is, reference only
    기존(?: 파일| 유지| 그대로| 재사용| 활용)?, (?:변경|수정) ?(?:없음|불필요|안 ?함), 무변경, 유지, 그대로(?: 유지| 사용)?
    재사용, 재활용, 不变, 现有, 既存, 変更なし`,
  optional: `
    optional(?:ly)?, if (?:needed|necessary|required|applicable|desired|creating .*), (?:update|modify) if .*
    선택(?:적|사항| 사항)(?: 구현| 적용)?, 필요 ?시, 可选, (?:若|如[有果]?)需要, opsional`,
};

/** How code would name what a Korean phrase is about, were it a word of the feature's own. */
export const NAMES_IN_CODE: [phrase: RegExp, names: string[]][] = [
  [/^(?:리스크|위험)/, ['risk']],
  [/ 이력$/, ['history', 'changelog', 'revision']],
  [/^문제$/, ['problem', 'question', 'quiz']],
  [/^현황$/, ['status', 'overview', 'dashboard']],
  [/^현재 ?상태$/, ['current state', 'current status']],
  [/^보류/, ['hold', 'pending']],
  [/^제외/, ['exclude', 'exclusion']],
  [/^대안$/, ['alternative']],
  [/^참[조고]$/, ['reference']],
  [/^기각/, ['reject', 'dismiss']],
  [/^삭제된 파일/, ['trash', 'deleted file']],
];
