-- The reference report's figures and key check in one pass: duckdb < figures.sql, beside domains.csv.
-- Each result is named after the cell and field of metrics.json that it must equal.
WITH domains AS (
  SELECT *,
      (("OAI-SearchBot" IS NOT DISTINCT FROM 'blocked'))::INT +
      (("ChatGPT-User" IS NOT DISTINCT FROM 'blocked'))::INT +
      (("GPTBot" IS NOT DISTINCT FROM 'blocked'))::INT +
      (("Google-Extended" IS NOT DISTINCT FROM 'blocked'))::INT +
      (("Claude-SearchBot" IS NOT DISTINCT FROM 'blocked'))::INT +
      (("Claude-User" IS NOT DISTINCT FROM 'blocked'))::INT +
      (("ClaudeBot" IS NOT DISTINCT FROM 'blocked'))::INT +
      (("PerplexityBot" IS NOT DISTINCT FROM 'blocked'))::INT +
      (("Perplexity-User" IS NOT DISTINCT FROM 'blocked'))::INT +
      (("Applebot-Extended" IS NOT DISTINCT FROM 'blocked'))::INT +
      (("Bytespider" IS NOT DISTINCT FROM 'blocked'))::INT +
      (("CCBot" IS NOT DISTINCT FROM 'blocked'))::INT AS ai,
      (("Googlebot" IS NOT DISTINCT FROM 'blocked'))::INT +
      (("Bingbot" IS NOT DISTINCT FROM 'blocked'))::INT AS controls,
      (("OAI-SearchBot" IS NOT DISTINCT FROM 'blocked') AND "OAI-SearchBot_group" IS NOT DISTINCT FROM 'named')::INT +
      (("ChatGPT-User" IS NOT DISTINCT FROM 'blocked') AND "ChatGPT-User_group" IS NOT DISTINCT FROM 'named')::INT +
      (("GPTBot" IS NOT DISTINCT FROM 'blocked') AND "GPTBot_group" IS NOT DISTINCT FROM 'named')::INT +
      (("Google-Extended" IS NOT DISTINCT FROM 'blocked') AND "Google-Extended_group" IS NOT DISTINCT FROM 'named')::INT +
      (("Claude-SearchBot" IS NOT DISTINCT FROM 'blocked') AND "Claude-SearchBot_group" IS NOT DISTINCT FROM 'named')::INT +
      (("Claude-User" IS NOT DISTINCT FROM 'blocked') AND "Claude-User_group" IS NOT DISTINCT FROM 'named')::INT +
      (("ClaudeBot" IS NOT DISTINCT FROM 'blocked') AND "ClaudeBot_group" IS NOT DISTINCT FROM 'named')::INT +
      (("PerplexityBot" IS NOT DISTINCT FROM 'blocked') AND "PerplexityBot_group" IS NOT DISTINCT FROM 'named')::INT +
      (("Perplexity-User" IS NOT DISTINCT FROM 'blocked') AND "Perplexity-User_group" IS NOT DISTINCT FROM 'named')::INT +
      (("Applebot-Extended" IS NOT DISTINCT FROM 'blocked') AND "Applebot-Extended_group" IS NOT DISTINCT FROM 'named')::INT +
      (("Bytespider" IS NOT DISTINCT FROM 'blocked') AND "Bytespider_group" IS NOT DISTINCT FROM 'named')::INT +
      (("CCBot" IS NOT DISTINCT FROM 'blocked') AND "CCBot_group" IS NOT DISTINCT FROM 'named')::INT AS ai_named,
      (("Googlebot" IS NOT DISTINCT FROM 'blocked') AND "Googlebot_group" IS NOT DISTINCT FROM 'named')::INT +
      (("Bingbot" IS NOT DISTINCT FROM 'blocked') AND "Bingbot_group" IS NOT DISTINCT FROM 'named')::INT AS controls_named
  FROM read_csv('domains.csv')
),
totals AS (
  SELECT
    count(*) AS "sample of",
    count(DISTINCT domain) AS "llms_detected of",
    min(rank) AS "best_rank value",
    max(rank) AS "worst_rank value",
    count_if(parsed) AS "sample n",
    count_if(llms_txt) AS "llms_detected n",
    count_if(parsed AND ai > 0) AS "any_ai n",
    count_if(ai_named > 0) AS "named n",
    count_if(ai_named + controls_named > 0) AS "legacy_named n",
    count_if(ai + controls = 14) AS "legacy_all n",
    count_if(parsed AND ai + controls = 0) AS "legacy_none n",
    count_if("OAI-SearchBot" IS NOT DISTINCT FROM 'blocked') AS "by_agent.OAI-SearchBot n",
    count_if("ChatGPT-User" IS NOT DISTINCT FROM 'blocked') AS "by_agent.ChatGPT-User n",
    count_if("GPTBot" IS NOT DISTINCT FROM 'blocked') AS "by_agent.GPTBot n",
    count_if("Googlebot" IS NOT DISTINCT FROM 'blocked') AS "by_agent.Googlebot n",
    count_if("Google-Extended" IS NOT DISTINCT FROM 'blocked') AS "by_agent.Google-Extended n",
    count_if("Claude-SearchBot" IS NOT DISTINCT FROM 'blocked') AS "by_agent.Claude-SearchBot n",
    count_if("Claude-User" IS NOT DISTINCT FROM 'blocked') AS "by_agent.Claude-User n",
    count_if("ClaudeBot" IS NOT DISTINCT FROM 'blocked') AS "by_agent.ClaudeBot n",
    count_if("PerplexityBot" IS NOT DISTINCT FROM 'blocked') AS "by_agent.PerplexityBot n",
    count_if("Perplexity-User" IS NOT DISTINCT FROM 'blocked') AS "by_agent.Perplexity-User n",
    count_if("Bingbot" IS NOT DISTINCT FROM 'blocked') AS "by_agent.Bingbot n",
    count_if("Applebot-Extended" IS NOT DISTINCT FROM 'blocked') AS "by_agent.Applebot-Extended n",
    count_if("Bytespider" IS NOT DISTINCT FROM 'blocked') AS "by_agent.Bytespider n",
    count_if("CCBot" IS NOT DISTINCT FROM 'blocked') AS "by_agent.CCBot n",
    count_if("GPTBot" IS NOT DISTINCT FROM 'blocked' AND "OAI-SearchBot" IS NOT DISTINCT FROM 'blocked') AS "openai.yes.yes n",
    count_if("ClaudeBot" IS NOT DISTINCT FROM 'blocked' AND "Claude-SearchBot" IS NOT DISTINCT FROM 'blocked') AS "anthropic.yes.yes n",
    count_if(llms_txt AND ai > 0) AS "by_llms.yes.yes n",
    count_if(redirects > 0) AS "redirected n",
    median(robots_bytes) AS "median_bytes value",
    histogram(ai, [0, 3, 7, 11, 12]) FILTER (parsed) AS spread,
    histogram(rank, [100, 500, 1000]) FILTER (parsed) AS bands,
    histogram(rank, [100, 500, 1000]) FILTER (ai > 0) AS any_ai,
    histogram(rank, [100, 500, 1000]) FILTER ("GPTBot" IS NOT DISTINCT FROM 'blocked') AS gptbot,
    histogram(rank, [100, 500, 1000]) FILTER (llms_txt) AS llms
  FROM domains
)
SELECT * EXCLUDE (spread, bands, any_ai, gptbot, llms),
  spread[0] AS "spread.0 n", spread[3] AS "spread.1 n", spread[7] AS "spread.4 n", spread[11] AS "spread.8 n", spread[12] AS "spread.12 n",
  map_values(bands)[1] AS "by_rank.1.any_ai of",
  map_values(bands)[2] AS "by_rank.101.any_ai of",
  map_values(bands)[3] AS "by_rank.501.any_ai of",
  map_values(bands)[4] AS "by_rank.1001.any_ai of",
  map_values(any_ai)[1] AS "by_rank.1.any_ai n",
  map_values(any_ai)[2] AS "by_rank.101.any_ai n",
  map_values(any_ai)[3] AS "by_rank.501.any_ai n",
  map_values(any_ai)[4] AS "by_rank.1001.any_ai n",
  map_values(gptbot)[1] AS "by_rank.1.gptbot n",
  map_values(gptbot)[2] AS "by_rank.101.gptbot n",
  map_values(gptbot)[3] AS "by_rank.501.gptbot n",
  map_values(gptbot)[4] AS "by_rank.1001.gptbot n",
  map_values(llms)[1] AS "by_rank.1.llms n",
  map_values(llms)[2] AS "by_rank.101.llms n",
  map_values(llms)[3] AS "by_rank.501.llms n",
  map_values(llms)[4] AS "by_rank.1001.llms n"
FROM totals;
