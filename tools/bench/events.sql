-- The figure of the row "events", as one list of names and numbers. The rate is
-- rounded in whole numbers, so that its last digit is exact.
WITH months AS (
  SELECT date_trunc('month', day) AS month, region, count(*) AS base, count(cases) AS valued,
    sum(cases)::HUGEINT AS cases, sum(visits) FILTER (cases IS NOT NULL)::HUGEINT AS visits
  FROM read_csv('rows.csv', types = {'day': 'DATE', 'cases': 'INTEGER', 'visits': 'INTEGER'})
  JOIN read_csv('clinics.csv') USING (clinic)
  GROUP BY ALL
), cells AS (
  SELECT 'monthly.' || strftime(month, '%Y-%m') || '.' || region AS cell, * FROM months
)
SELECT
  unnest([cell || ' n', cell || ' of', cell || ' value']) AS name,
  unnest([valued::VARCHAR, base::VARCHAR, ((20000 * cases + visits) // (2 * visits))::VARCHAR || 'e-1']) AS number
FROM cells;
