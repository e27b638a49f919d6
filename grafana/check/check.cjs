// Compiles each dashboard as a TypeScript literal of Grafana's own types. A dashboard's type leaves
// a panel's options open, so these are compiled again against the panel's types.
const fs = require('node:fs');
const path = require('node:path');
const ts = require('typescript');
const {getValueFormatterIndex} = require('./node_modules/@grafana/data/dist/cjs/valueFormats/valueFormats.cjs');

const PANELS = {barchart: 'BarChart', heatmap: 'Heatmap', stat: 'Stat', table: 'Table', timeseries: 'TimeSeries'};
globalThis.navigator ??= {languages: ['en']}; // The table of units asks the browser for its language.
const units = getValueFormatterIndex();
const faults = [];
const lines = [
  "import type * as schema from '@grafana/schema';",
  ...Object.entries(PANELS).map(([type, name]) =>
    `import type * as ${type} from '@grafana/schema/dist/esm/raw/composable/${type}/panelcfg/x/${name}PanelCfg_types.gen';`),
  // JSON holds an enum's value, and may leave out whatever has a default.
  'type Json<T> = unknown extends T ? any : T extends string ? `${T}` : T extends object ? {[K in keyof T]?: Json<T[K]>} : T;',
];
const declare = (type, value) => lines.push(`(${JSON.stringify(value)}) satisfies Json<${type}>;`);

function checkField(type, {custom, ...common}) {
  declare('schema.FieldConfig', common);
  if (custom) {
    // Grafana 11 has `hidden`, and `wrapText` among the cell's options. Later versions have moved both.
    const {wrapText, ...cellOptions} = custom.cellOptions ?? {};
    declare(`${type}.FieldConfig & {hidden: boolean}`, custom.cellOptions ? {...custom, cellOptions} : custom);
  }
}

const nest = ({id, value}) => id.split('.').reduceRight((inner, name) => ({[name]: inner}), value);

const directory = path.join(__dirname, '../dashboards');
const files = fs.readdirSync(directory);
for (const file of files) {
  const dashboard = JSON.parse(fs.readFileSync(path.join(directory, file), 'utf8'), (key, value) => {
    const unit = key === 'unit' ? value : value?.id === 'unit' ? value.value : 'none';
    if (!units[unit]) {
      faults.push(`${file}: Grafana has no unit ${unit}`);
    }
    return value;
  });
  // An annotation's query belongs to its data source, which the types do not know.
  const list = dashboard.annotations.list.map((one) => ({...one, target: undefined}));
  declare('schema.Dashboard', {...dashboard, annotations: {list}, panels: []});
  for (const panel of dashboard.panels) {
    declare('schema.Panel', panel);
    declare(`${panel.type}.Options`, panel.options);
    const overridden = panel.fieldConfig.overrides.flatMap((override) => override.properties.map(nest));
    [panel.fieldConfig.defaults, ...overridden].forEach((field) => checkField(panel.type, field));
  }
}

const source = path.join(__dirname, 'node_modules/dashboards.ts');
fs.writeFileSync(source, [...new Set(lines)].join('\n'));
const options = {strict: true, noEmit: true, skipLibCheck: true, types: [], module: ts.ModuleKind.Preserve};
for (const {messageText} of ts.getPreEmitDiagnostics(ts.createProgram([source], options))) {
  faults.push(ts.flattenDiagnosticMessageText(messageText, '\n'));
}
console.log(faults.length > 0 ? faults.join('\n') : `${files.length} dashboards fit Grafana's types and units`);
process.exit(faults.length > 0 ? 1 : 0);
