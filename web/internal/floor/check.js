// Fails if the page uses something that one of package.json's oldest browsers lacks,
// according to MDN's compatibility data. tsconfig.json and eslint.config.js hold the
// language itself; this holds the DOM and CSS.

import { readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import process from 'node:process';
import * as css from 'css-tree';
import ts from 'typescript';

const require = createRequire(import.meta.url);
const data = require('@mdn/browser-compat-data');
/** @type {Record<string, string>} */
const floor = require('../../../package.json').oldestBrowsers;

/** The page looks for these before it uses them, or only looks plainer without. */
const OPTIONAL = [
  /^Notification\b/,
  /^Navigator\.(share|wakeLock)$/,
  /^WakeLock/,
  /^RTCDtlsTransport\.iceTransport$/,
  /^ServiceWorkerRegistration\.(showNotification|getNotifications)$/,
  /^(text-size-adjust|text-wrap|scrollbar-color|scrollbar-width|background-attachment|cursor|resize)\b/,
  /^word-break: auto-phrase$/,
];

/** @typedef {{name: string, entry: any, prefixed?: string[]}} Use */

/** @param {string} version such as "16.4", "≤37" or "preview" */
const numberOf = (version) => version.replace('≤', '').split('.').reduce((sum, part, i) => sum + Number(part) / 100 ** i, 0);

/**
 * @param {Use} use
 * @returns {string[]} the browsers that lack it
 */
function lacking({ name, entry, prefixed = [] }) {
  const support = entry?.__compat?.support;
  if (!support || OPTIONAL.some((pattern) => pattern.test(name))) return [];
  /** @param {any} s @param {string} oldest */
  const has = (s, oldest) =>
    s.version_added && numberOf(s.version_added) <= numberOf(oldest) && !(s.version_removed && numberOf(s.version_removed) <= numberOf(oldest)) &&
    !s.flags && !s.alternative_name && (!s.prefix || prefixed.includes(s.prefix));
  return Object.entries(floor).filter(([browser, oldest]) => ![support[browser]].flat().some((s) => has(s, oldest))).map((pair) => pair.join(' '));
}

/**
 * @param {string} source
 * @returns {[line: number, use: Use][]}
 */
function usesInStyles(source) {
  /** @type {[number, Use][]} */
  const uses = [];
  const { properties, selectors, types, 'at-rules': atRules } = data.css;
  css.walk(css.parse(source, { positions: true }), function (node) {
    const note = (/** @type {string} */ name, /** @type {any} */ entry, /** @type {string[]} */ prefixed = []) => uses.push([node.loc.start.line, { name, entry, prefixed }]);
    const property = this.declaration?.property;
    if (node.type === 'Declaration') {
      const beside = this.block?.children.toArray().map((other) => other.property) ?? [];
      note(node.property, properties[node.property], ['-webkit-', '-moz-'].filter((prefix) => beside.includes(prefix + node.property)));
    } else if (node.type === 'Identifier') note(`${property}: ${node.name}`, properties[property?.replace(/^place-\w+/, 'align-content')]?.[node.name]);
    else if (node.type === 'Function') note(`${node.name}()`, types[node.name] ?? types.color[node.name]);
    else if (node.type === 'Atrule') note(`@${node.name}`, atRules[node.name]);
    else if (node.type === 'NestingSelector') note('&', selectors.nesting);
    else if (node.type.startsWith('Pseudo') && !node.name.startsWith('-')) note(`:${node.name}`, selectors[node.name]);
  });
  return uses;
}

/**
 * @param {ts.SourceFile} file
 * @param {ts.TypeChecker} checker
 * @returns {[line: number, use: Use][]}
 */
function usesInScript(file, checker) {
  /** @type {[number, Use][]} */
  const uses = [];
  /** @returns {string[]} the interfaces that a value has */
  const interfacesOf = (/** @type {ts.Type} */ type) =>
    type.isUnionOrIntersection() ? type.types.flatMap(interfacesOf) : [type.getSymbol()?.name ?? '', ...(type.getBaseTypes() ?? []).flatMap(interfacesOf)];

  /** @param {ts.Node} node */
  function visit(node) {
    ts.forEachChild(node, visit);
    if (!ts.isIdentifier(node) || !checker.getSymbolAtLocation(node)?.declarations?.some((d) => /lib\.(dom|webworker)/.test(d.getSourceFile().fileName))) return;
    const { parent, text } = node;
    const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
    const owners = isMember ? [...interfacesOf(checker.getTypeAtLocation(parent.expression)), parent.expression.getText()] : ['Window'];
    const entryIn = (/** @type {string} */ owner) => data.api[owner]?.[text] ?? data.api[owner]?.[`${text}_static`] ?? data.api[owner]?.[`${text.slice(2)}_event`];
    const owner = owners.find(entryIn);
    const use = owner ? { name: `${owner}.${text}`, entry: entryIn(owner) } : { name: text, entry: !isMember && data.api[text] };
    uses.push([file.getLineAndCharacterOfPosition(node.getStart()).line + 1, use]);
  }

  visit(file);
  return uses;
}

const files = readdirSync('web/static', { recursive: true }).map((name) => `web/static/${name}`);
const scripts = files.filter((name) => name.endsWith('.js') && !name.includes('wasm_exec'));
const program = ts.createProgram(scripts, ts.convertCompilerOptionsFromJson(require('../../../tsconfig.json').compilerOptions, '.').options);

for (const name of [...scripts, ...files.filter((file) => file.endsWith('.css'))]) {
  const uses = name.endsWith('.css') ? usesInStyles(readFileSync(name, 'utf8')) : usesInScript(program.getSourceFile(name), program.getTypeChecker());
  for (const [line, use] of uses.filter(([, each]) => lacking(each).length)) {
    console.error(`${name}:${line}: ${use.name} is missing from ${lacking(use).join(', ')}`);
    process.exitCode = 1;
  }
}
