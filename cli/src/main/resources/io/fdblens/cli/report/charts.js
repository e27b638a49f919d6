// Draws each chart from its element's attributes. Data only ever becomes text, never HTML.
(() => {
  const PALETTE = ['#3b7ddd', '#e8833a', '#2f9e6e', '#9a6fe0', '#d9b021', '#35a9c9', '#d6609a', '#9c7a5f'];
  const FIXED = {'(the rest)': '#98a2b3', commits: '#2f9e6e', conflicts: '#d6453d', 'other errors': '#d9b021'};
  const LOST = 'History lost';

  const style = (name) => getComputedStyle(document.body).getPropertyValue(name);
  const millis = (time) => Date.parse(time.replace(' ', 'T') + 'Z');
  const distinct = (rows, column) => [...new Set(rows.map((row) => row[column]))];
  const number = (value) => value.toLocaleString('en', {maximumSignificantDigits: 3});
  const UNITS = {
    s: (value) => (value < 1 ? number(value * 1000) + ' ms' : number(value) + ' s'),
    percentunit: (value) => number(value * 100) + '%',
    short: number,
  };
  const gaps = JSON.parse(document.body.dataset.gaps).map((gap) => [millis(gap.from_time), millis(gap.to_time)]);

  function append(parent, tag, attributes = {}, text = '') {
    const inSvg = tag === 'svg' || parent instanceof SVGElement;
    const child = inSvg ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
    Object.entries(attributes).forEach(([name, value]) => child.setAttribute(name, value));
    child.textContent = text;
    return parent.appendChild(child);
  }

  // It is HTML and not part of the drawing, so that long names wrap and can be copied.
  function addLegend(element, entries) {
    const legend = append(element, 'p', {class: 'legend'});
    for (const [name, color] of entries) {
      const entry = append(legend, 'span');
      append(entry, 'i', {style: `background: ${color}`});
      entry.append(name);
    }
  }

  // The steps of a chart, and the gaps in history that fall among them.
  function timeSteps(rows) {
    const times = distinct(rows, 0).sort();
    const starts = times.map(millis);
    const step = starts.length > 1 ? starts[1] - starts[0] : 10000;
    const [min, max] = [starts[0], starts.at(-1) + step];
    const lost = gaps.filter(([from, to]) => to >= min && from <= max).map(([from, to]) => [Math.max(from, min), Math.min(to, max)]);
    const label = (time) => (step >= 600000 ? time.slice(5, 16) : time.slice(11, step >= 60000 ? 16 : 19));
    return {times, step, min, max, lost, label};
  }

  const axis = (type, labels) => ({
    type,
    axisLabel: {color: style('--quiet'), hideOverlap: true, ...labels},
    axisLine: {lineStyle: {color: style('--quiet')}},
    splitLine: {lineStyle: {color: style('--line')}},
  });

  // `options` is called again when the theme changes.
  function plot(element, options) {
    const chart = echarts.init(append(element, 'div', {class: 'plot'}), null, {renderer: 'svg'});
    const draw = () => {
      const option = options();
      chart.setOption({
        ...option,
        animation: false,
        grid: {left: 12, right: 28, top: 20, bottom: 4, containLabel: true},
        tooltip: {renderMode: 'richText', confine: true, ...option.tooltip},
      });
    };
    draw();
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
    new ResizeObserver(() => chart.resize()).observe(element);
  }

  function overTime(element, rows, format, look) {
    const {times, min, max, lost, label} = timeSteps(rows);
    const series = distinct(rows, 1).map((name, i) => {
      const values = new Map(rows.filter((row) => row[1] === name).map((row) => [row[0], row[2]]));
      const color = Object.hasOwn(FIXED, name) ? FIXED[name] : PALETTE[i % PALETTE.length];
      return {name, color, data: times.map((time) => values.get(time) ?? null), ...look};
    });
    const shade = 'rgba(128, 136, 150, 0.3)';
    plot(element, () => ({
      // Gaps are regions on a second, hidden axis of exact time.
      xAxis: [
        {...axis('category', {formatter: label, padding: [0, 6]}), data: times},
        {type: 'value', min, max, show: false, axisLabel: {show: false}, axisPointer: {show: false}},
      ],
      yAxis: axis('value', {formatter: format}),
      tooltip: {
        trigger: 'axis',
        formatter: (points) => [points[0].name, ...points.filter((point) => point.value != null)
          .map((point) => `${format(point.value)}  ${point.seriesName}`)].join('\n'),
      },
      series: [...series, {
        type: 'line', xAxisIndex: 1, data: [],
        markArea: {
          silent: true, itemStyle: {color: shade}, label: {color: style('--quiet'), fontSize: 11},
          data: lost.map(([from, to]) => [{xAxis: from, name: to - from > (max - min) / 6 ? LOST : ''}, {xAxis: to}]),
        },
      }],
    }));
    addLegend(element, [...series.map(({name, color}) => [name, color]), ...(lost.length > 0 ? [[LOST, shade]] : [])]);
  }

  // A row of cells for each band, beside or under its whole label. Shades follow the square root of
  // the rate, so that one hot key does not wash out the rest.
  function heatmap(element, rows, format) {
    const {times, step, min, max, lost, label} = timeSteps(rows);
    const most = rows.reduce((max, row) => Math.max(max, row[2] ?? 0), 0);
    for (const band of distinct(rows, 1).sort()) {
      const cells = rows.filter((row) => row[1] === band);
      const line = append(element, 'div', {class: cells[0][3] ? 'band pooled' : 'band'});
      append(line, 'code', {}, band.slice(3));
      const strip = append(line, 'svg', {viewBox: `0 0 ${times.length} 1`, preserveAspectRatio: 'none'});
      for (const [from, to] of lost) {
        append(append(strip, 'rect', {class: 'lost', x: (from - min) / step, width: (to - from) / step, height: 1}), 'title', {}, LOST);
      }
      for (const [time, , rate] of cells.filter((cell) => cell[2] > 0)) {
        const cell = append(strip, 'rect', {x: times.indexOf(time), width: 1, height: 1, opacity: Math.sqrt(rate / most).toFixed(2)});
        append(cell, 'title', {}, `${time}: ${format(rate)} a second`);
      }
    }
    const foot = append(element, 'div', {class: 'band'});
    append(foot, 'span');
    const ticks = append(foot, 'p');
    [min, (min + max) / 2, max].forEach((time) => append(ticks, 'span', {}, label(new Date(time).toISOString().replace('T', ' '))));
    addLegend(element, [['One key', 'var(--one-key)'], ['Many keys together', 'var(--many-keys)'],
      ...(lost.length > 0 ? [[LOST, 'var(--quiet)']] : [])]);
    append(element.lastChild, 'span', {}, `Full colour is ${format(most)} a second`);
  }

  const LAYOUTS = {
    stack: (element, rows, format) => overTime(element, rows, format, {type: 'bar', stack: 'all', barCategoryGap: '12%'}),
    lines: (element, rows, format) => overTime(element, rows, format, {type: 'line', symbol: 'circle', symbolSize: 3}),
    bars: (element, rows, format) => plot(element, () => ({
      xAxis: {...axis('category'), data: rows.map((row) => UNITS.s(row[0]))},
      yAxis: axis('value', {formatter: format}),
      tooltip: {formatter: ({value, name, dataIndex}) => `${format(value)} took from ${UNITS.s(rows[dataIndex][0] / 2)} to ${name}`},
      series: [{type: 'bar', color: PALETTE[0], data: rows.map((row) => row[1]), barCategoryGap: '12%'}],
    })),
    heatmap,
  };

  for (const element of document.querySelectorAll('.chart')) {
    const {rows, unit} = JSON.parse(element.dataset.chart);
    LAYOUTS[element.dataset.layout](element, rows, UNITS[unit]);
  }
})();
