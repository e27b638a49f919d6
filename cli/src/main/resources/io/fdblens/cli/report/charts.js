// Draws each chart from its element's attributes. Tooltips are drawn as text, never as HTML.
(() => {
  const PALETTE = ['#2563c9', '#e8833a', '#2f9e6e', '#8a5fd0', '#d9b021', '#35a9c9', '#d6609a', '#7b5b45'];
  const FIXED = {'(the rest)': '#b8c0cc', commits: '#2f9e6e', conflicts: '#d6453d', 'other errors': '#d9b021'};
  const MONO = getComputedStyle(document.body).getPropertyValue('--mono').replaceAll('"', '');

  const millis = (time) => Date.parse(time.replace(' ', 'T') + 'Z');
  const distinct = (rows, column) => [...new Set(rows.map((row) => row[column]))];
  const number = (value) => value.toLocaleString('en', {maximumSignificantDigits: 3});
  const UNITS = {
    s: (value) => (value < 1 ? number(value * 1000) + ' ms' : number(value) + ' s'),
    percentunit: (value) => number(value * 100) + '%',
    short: number,
  };
  const gaps = JSON.parse(document.body.dataset.gaps).map((gap) => [millis(gap.from_time), millis(gap.to_time)]);

  // The steps of a chart as a category axis. Gaps are red regions on a hidden axis of exact time.
  function timeAxis(rows) {
    const times = distinct(rows, 0).sort();
    const starts = times.map(millis);
    const step = starts.length > 1 ? starts[1] - starts[0] : 10000;
    const [min, max] = [starts[0], starts.at(-1) + step];
    const label = (time) => (step >= 600000 ? time.slice(5, 16) : time.slice(11, step >= 60000 ? 16 : 19));
    const markArea = {
      silent: true,
      itemStyle: {color: 'rgba(214, 69, 61, 0.18)', borderColor: 'rgba(214, 69, 61, 0.6)', borderWidth: 1},
      data: gaps.map(([from, to]) => [{xAxis: Math.max(from, min)}, {xAxis: Math.min(to, max)}]),
    };
    return {
      times,
      xAxis: [
        {type: 'category', data: times, axisLabel: {formatter: label, hideOverlap: true, padding: [0, 6]}},
        {type: 'value', min, max, show: false, axisLabel: {show: false}, axisPointer: {show: false}},
      ],
      lost: {type: 'line', xAxisIndex: 1, data: [], markArea},
    };
  }

  const valueAxis = (format) => ({axisLabel: {formatter: format}, splitLine: {lineStyle: {color: '#eef1f5'}}});

  function overTime(rows, format, style) {
    const {times, xAxis, lost} = timeAxis(rows);
    const series = distinct(rows, 1).map((name) => {
      const values = new Map(rows.filter((row) => row[1] === name).map((row) => [row[0], row[2]]));
      const color = Object.hasOwn(FIXED, name) ? FIXED[name] : undefined;
      return {name, color, data: times.map((time) => values.get(time) ?? null), ...style};
    });
    return {
      xAxis,
      yAxis: valueAxis(format),
      grid: {bottom: series.length > 4 ? 62 : 30},
      legend: {
        data: series.map((one) => one.name),
        bottom: 0, left: 0, icon: 'roundRect', itemWidth: 10, itemHeight: 10, itemGap: 8,
        textStyle: {fontSize: 11},
        formatter: (name) => (name.length > 32 ? name.slice(0, 31) + '…' : name),
      },
      tooltip: {
        trigger: 'axis',
        formatter: (points) => [points[0].name, ...points.filter((point) => point.value != null)
          .map((point) => `${format(point.value)}  ${point.seriesName}`)].join('\n'),
      },
      series: [...series, lost],
    };
  }

  const LAYOUTS = {
    stack: (rows, format) => overTime(rows, format, {type: 'bar', stack: 'all', barCategoryGap: '12%'}),
    lines: (rows, format) => overTime(rows, format, {type: 'line', symbol: 'circle', symbolSize: 3}),
    bars: (rows, format) => ({
      xAxis: {type: 'category', data: rows.map((row) => UNITS.s(row[0]))},
      yAxis: valueAxis(format),
      tooltip: {formatter: (point) => `${format(point.value)} under ${point.name}`},
      series: [{type: 'bar', data: rows.map((row) => row[1]), barCategoryGap: '12%'}],
    }),
    heatmap: (rows, format) => {
      const {times, xAxis, lost} = timeAxis(rows);
      const bands = distinct(rows, 1).sort();
      const key = (band) => band.slice(3);
      // Colours follow the square root, so that one hot key does not wash out the rest.
      const cells = rows.filter((row) => row[2] > 0)
        .map(([time, band, rate]) => [times.indexOf(time), bands.indexOf(band), Math.sqrt(rate)]);
      const most = cells.reduce((max, cell) => Math.max(max, cell[2]), 0);
      return {
        xAxis,
        yAxis: {
          type: 'category', data: bands, inverse: true, axisTick: {show: false},
          axisLabel: {formatter: key, interval: 0, fontSize: 10, fontFamily: MONO},
        },
        grid: {right: 70},
        visualMap: {
          min: 0, max: most, seriesIndex: 0, right: 0, top: 'middle', itemWidth: 12, hoverLink: false,
          text: [format(most ** 2) + '/s', '0'],
          inRange: {color: ['#fff7ec', '#fdc98c', '#f47b45', '#c62f23', '#5e0b15']},
        },
        tooltip: {formatter: ({value: [x, y, root]}) => `${times[x]}\n${key(bands[y])}\n${format(root ** 2)} a second`},
        series: [{type: 'heatmap', data: cells, progressive: 0}, lost],
      };
    },
  };

  for (const element of document.querySelectorAll('.chart')) {
    const {rows, unit} = JSON.parse(element.dataset.chart);
    const option = LAYOUTS[element.dataset.layout](rows, UNITS[unit]);
    const chart = echarts.init(element, null, {renderer: 'svg'});
    chart.setOption({
      ...option,
      animation: false,
      color: PALETTE,
      grid: {left: 4, right: 12, top: 16, bottom: 4, containLabel: true, ...option.grid},
      tooltip: {renderMode: 'richText', confine: true, ...option.tooltip},
    });
    addEventListener('resize', () => chart.resize());
  }
})();
