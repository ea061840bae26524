// Decides what a robots.txt file allows, as package robots does; a test holds the two together.
// It works on bytes, each a character of a string, since that is how crawlers compare.
/* exported robots */
/** @typedef {{allow: boolean, pattern: string, written: string, line: number}} Rule */
/** @typedef {{tokens: string[], closed: boolean, rules: Rule[]}} Group a token of * is the wildcard */
const robots = (() => {
  const maxBytes = 500 << 10, maxLine = 16663;
  /** @param {string} text */
  const trim = text => text.replace(/^[ \t-\r]+/, "").replace(/(?<![ \t-\r])[ \t-\r]+$/, "");
  /** @param {string} text */
  const upperEscapes = text => text.replace(/%[\da-f]{2}/gi, escape => escape.toUpperCase());
  /** @param {string} text */
  const escape = text => upperEscapes(text.replace(/[\x80-\xff]/g, byte => "%" + byte.charCodeAt(0).toString(16)));
  /** @param {string} name */
  const token = name => name.match(/^[A-Za-z_-]*/)?.[0] ?? "";

  /**
   * Takes a line apart. Without a colon, only one of exactly two words is read.
   * @param {string} raw
   */
  const split = raw => {
    const text = trim(raw.slice(0, maxLine).split("#")[0].split("\0")[0]);
    const at = text.includes(":") ? text.indexOf(":") : text.search(/[ \t]/), value = trim(text.slice(at + 1));
    return at < 0 || text[at] != ":" && /[ \t]/.test(value) ? ["", ""] : [text.slice(0, at), value];
  };

  /** @param {string} body */
  const parse = body => {
    if (body.length > maxBytes) body = body.slice(0, Math.max(body.lastIndexOf("\n", maxBytes), body.lastIndexOf("\r", maxBytes)) + 1);
    /** @type {Group[]} */
    const groups = [];
    body.replace(/^\xef(?:\xbb\xbf?)?/, "").split(/\r\n|\r|\n/).forEach((raw, i) => {
      const [key, value] = split(raw), allow = /^allow/i.test(key);
      let group = groups.at(-1);
      if (/^user[- ]?agent/i.test(key)) {
        if (!group || group.closed) groups.push(group = { tokens: [], closed: false, rules: [] });
        group.tokens.push(/^\*(?:[ \t-\r]|$)/.test(value) ? "*" : token(value).toLowerCase());
      } else if (group && (allow || /^(?:diss?all?ow|diasllow|disallaw)/i.test(key))) {
        group.closed = true;
        const rule = { allow, pattern: escape(value), written: value, line: i + 1 }, folder = rule.pattern.slice(0, rule.pattern.lastIndexOf("/") + 1);
        if (value) group.rules.push(rule);
        if (allow && folder && rule.pattern.startsWith("index.htm", folder.length)) group.rules.push({ ...rule, pattern: folder + "$" });
      }
    });
    return groups;
  };

  /**
   * @param {string} pattern
   * @param {string} path
   */
  const matches = (pattern, path) => {
    const anchored = pattern.endsWith("$"), [first, ...rest] = (anchored ? pattern.slice(0, -1) : pattern).split("*");
    const last = anchored ? rest.pop() : "";
    let at = path.startsWith(first) ? first.length : -1;
    for (const piece of rest) {
      const found = at < 0 ? -1 : path.indexOf(piece, at);
      at = found < 0 ? -1 : found + piece.length;
    }
    return at >= 0 && (last === undefined ? at == path.length : path.slice(at).endsWith(last));
  };

  /**
   * Gives the kind of group that applies to a token, and the rule that decides for a percent-encoded URL, if any does.
   * @param {Group[]} groups
   * @param {string} agent
   * @param {string} url
   */
  const check = (groups, agent, url) => {
    const path = upperEscapes(url.split("#")[0].replace(/^[^/?;]*:\/\//, "").replace(/^[^/?;]*\/?/, "/"));
    const named = groups.filter(group => agent && agent == token(agent) && group.tokens.includes(agent.toLowerCase()));
    const applying = named.length > 0 ? named : groups.filter(group => group.tokens.includes("*"));
    /** @type {Rule | undefined} */
    let best;
    for (const rule of applying.flatMap(group => group.rules)) {
      const longer = rule.pattern.length - (best?.pattern.length ?? 0);
      if ((longer > 0 || longer == 0 && rule.allow && !best?.allow) && matches(rule.pattern, path)) best = rule;
    }
    return { group: named.length > 0 ? "named" : applying.length > 0 ? "wildcard" : "none", rule: best };
  };
  return { parse, check, escape, token };
})();
