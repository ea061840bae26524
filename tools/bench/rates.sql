-- The figure of the row "rates", as one list of names and numbers. The standard population gives each age its number.
WITH events AS (
  SELECT county, age, count(*) AS n FROM read_csv('rows.csv') GROUP BY ALL
), rates AS (
  SELECT 'adjusted.' || county AS cell, sum(coalesce(n, 0)) AS n, sum(people) AS people,
    1e5 * sum((age + 1) * coalesce(n, 0) / people) / sum(age + 1) AS rate
  FROM read_csv('people.csv') LEFT JOIN events USING (county, age)
  GROUP BY county
)
SELECT
  unnest([cell || ' n', cell || ' of', cell || ' value']) AS name,
  unnest([n::VARCHAR, people::VARCHAR, round(10 * rate)::BIGINT::VARCHAR || 'e-1']) AS number
FROM rates;
