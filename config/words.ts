// What the look-up knows of English and of programmers' habits. Everything else it learns from the project.

/** They say nothing of a job. */
export const STOP_WORDS: string = `
  a an the of to in on at by for from with as and or is are be been it its this that these those there their them they
  if else then than so such when where which while whether what how who we you our your can could may might must should
  will would do does did has have had was were any each also only just into given via e g i eg ie etc s t
  let mut pub fn def self const var function return returns async await crate super cls ok some none`;

/** Each line means the same; the first word stands for all. */
export const SYNONYMS: string = `
  create make build new construct mk
  get fetch retrieve obtain
  find lookup locate search
  remove delete drop erase rm del strip
  check verify validate
  directory dir folder
  config configuration cfg conf settings
  string str
  message msg
  error err failure
  argument arg
  parameter param
  command cmd
  environment env
  temporary temp tmp
  repository repo
  database db
  context ctx
  request req
  response resp
  number num
  integer int
  character char ch
  length len
  maximum max
  minimum min
  index idx
  identifier id ident
  information info
  initialize init initialise
  normalize normalise canonicalize canonicalise canonical
  sanitize sanitise
  truncate shorten abbreviate
  calculate compute calc
  execute exec run
  write save persist
  read load
  format fmt render
  current cur curr
  previous prev
  source src
  destination dest dst
  extension ext
  package pkg
  dependency dep
  document doc
  specification spec
  authentication auth authenticate
  second sec
  millisecond ms millis
  color colour
  value val
  expression expr
  statement stmt
  variable variables
  object obj
  buffer buf
  address addr
  connection conn
  executable exe
  boolean bool
  regex regexp
  absolute abs
  relative rel
  deduplicate dedupe dedup
  timestamp ts`;

/** Types that one writer uses where another uses the first. */
export const RELATED_TYPES: string = `
  string str cow
  path pathbuf pathlike
  list vec array readonlyarray sequence iterable slice
  map hashmap btreemap dict mapping record
  set hashset btreeset frozenset readonlyset
  option optional undefined null none
  boolean bool
  unknown any object
  number int float usize u8 u16 u32 u64 u128 isize i8 i16 i32 i64 f32 f64`;

/** Two names that differ by such a pair are for opposite jobs. A prefix such as `un` needs no entry. */
export const OPPOSITES: string = `
  encode/decode encrypt/decrypt start/stop open/close read/write get/set add/remove create/remove insert/remove push/pop
  enable/disable show/hide minimum/maximum first/last next/previous before/after begin/end start/end enter/exit
  import/export send/receive input/output up/down upload/download left/right parse/format pause/resume acquire/release
  increment/decrement attach/detach request/response allow/deny success/error include/exclude expand/collapse
  width/height stdout/stderr read/remove write/remove get/remove set/clear`;

/** Words that are near in meaning. In a query, each counts for a part of any other in its line. */
export const NEAR_WORDS: string = `
  format human readable pretty display print show describe label
  duration elapsed time interval ago
  maximum highest largest longest latest last
  minimum lowest smallest shortest earliest
  current now today
  time datetime date timestamp clock
  url uri link href endpoint
  list all enumerate collect gather
  count number total sum
  average mean
  stop kill terminate cancel abort shutdown close
  start spawn launch execute open begin
  get find read resolve detect
  create generate produce derive
  write set put store update
  add append insert push register
  remove clear clean prune discard
  parse decode deserialize extract read
  encode serialize stringify dump
  convert transform map translate
  escape quote sanitize
  hash digest checksum sha fingerprint
  truncate ellipsis preview clip cut
  split chunk partition divide
  join merge combine concatenate
  copy clone duplicate
  compare diff equal match
  sort order rank
  retry backoff attempt
  wait sleep poll delay
  home tilde
  string text
  path file directory
  size byte length
  redact mask hide secret
  check ensure assert valid`;

/** Every project is full of these, which a small one has too little code to show. */
export const COMMON_WORDS: string = `
  string number boolean list vec option result error new default value item name text data type kind key index
  length empty iter map filter collect clone unwrap push append get set format match true false null undefined`;
