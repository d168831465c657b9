"""The way to Discord: through a proxy if the environment names one, and what to do when there is none."""

import re
import ssl
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import discord

from bot.base.inputs import InputError

NO_CERTIFICATES = (
    "cannot check Discord's certificate; install the system's certificates (ca-certificates, or on macOS run "
    "Install Certificates.command), or name a bundle in SSL_CERT_FILE. A wrong clock causes this too"
)
BANNED = (
    "Cloudflare has barred this IP address from Discord for a while, often for what another bot on the same host did; "
    "wait an hour before trying again, or ask the host for another address"
)


def proxy_options() -> dict[str, Any]:
    """For a `discord.Client`, which ignores HTTPS_PROXY, ALL_PROXY and NO_PROXY. No error quotes the address."""
    api, proxies = urlsplit(discord.http.Route.BASE), getproxies()
    if not (address := proxies.get(api.scheme) or proxies.get("all")) or proxy_bypass(api.netloc):
        return {}
    try:
        proxy = urlsplit(address if "://" in address else f"http://{address}")
        usable = proxy.scheme in ("http", "https") and proxy.hostname and proxy.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError("the proxy in HTTPS_PROXY or ALL_PROXY must look like http://host:port; SOCKS will not do")
    # The password is passed separately from the address, because errors quote the address.
    login = aiohttp.BasicAuth(unquote(proxy.username), unquote(proxy.password or "")) if proxy.username else None
    return {"proxy": f"{proxy.scheme}://{proxy.netloc.rpartition('@')[2]}", "proxy_auth": login}


def remedy(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return NO_CERTIFICATES
    # discord.py waits out Discord's own 429s, and raises only Cloudflare's.
    if isinstance(error, discord.HTTPException) and (
        error.status == 429 or (error.status == 403 and re.search("(?i)cloudflare|error code: 10", error.text))
    ):
        return BANNED
    if isinstance(error, aiohttp.ClientProxyConnectionError | aiohttp.ClientHttpProxyError):
        return "the proxy would not connect to Discord; check HTTPS_PROXY"
    cause = " ".join(str(error).split())[:200] or type(error).__name__
    return f"cannot reach Discord ({cause}); check the network and try again"
