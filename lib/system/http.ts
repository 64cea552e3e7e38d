import { Agent, type Dispatcher, EnvHttpProxyAgent, Pool } from "undici";
import { InputError } from "./errors.ts";

/** For undici's `fetch`. It follows `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`, in either case. */
export function httpAgent(options: Agent.Options = {}): Dispatcher {
  const [httpProxy, httpsProxy] = ["http_proxy", "https_proxy"].map(proxyIn);
  if (!httpProxy && !httpsProxy) return new Agent(options);
  // undici 6 warns that this agent is experimental. It is stable from 7 on, and users can do nothing about it.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    // Many proxies open tunnels only for HTTPS. Without a tunnel, only the factory can pass the options on.
    const factory = (origin: string | URL, own: object) => new Pool(origin, { ...options, ...own });
    return new EnvHttpProxyAgent({ ...options, factory, httpProxy, httpsProxy, ...{ proxyTunnel: false } });
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** As for curl and pip, `host:port` is an HTTP proxy. */
function proxyIn(variable: string): string {
  const given = (process.env[variable] || process.env[variable.toUpperCase()] || "").trim();
  const address = given.includes("://") ? given : `http://${given}`;
  if (!given || (/^https?:/i.test(address) && URL.canParse(address))) return given && address;
  throw new InputError(`${variable.toUpperCase()} must be an address such as http://proxy.example.org:3128`);
}
