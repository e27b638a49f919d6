-- The hash is a sum over rows, so a row that is missing, doubled or different changes it.
SELECT {{#counted}}count() AS rows, sum(cityHash64(toString(tuple({{columns}})))) AS hash,{{/counted}}
    {{#sums}}sum({{.}}) AS total_{{.}}, sum({{.}} * cityHash64(toString(tuple({{groups}})))) AS hash_{{.}}, {{/sums}}
    '{{table}}' AS of_table
FROM {{table}} {{#final}}FINAL{{/final}}
WHERE cluster = {cluster:String} {{#attempts}}AND manifest = ''{{/attempts}}
