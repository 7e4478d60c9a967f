"""The owner's list of sites, the script for their pages, and the owner's name, logo and colour."""

import base64
import hashlib
import re
import struct
import zlib

from serving import EXAM, sit, stock

DRAWING = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1"/></svg>'


def png(width, height):
    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)) + chunk(
        b"IDAT", zlib.compress(bytes((width + 1) * height))) + chunk(b"IEND", b"")


def headers_of_other_kinds(width):
    """The opening and the end of a GIF, a JPEG and each kind of WebP, 3 pixels high."""
    def webp(kind, content):
        return b"RIFF" + struct.pack("<I", len(content) + 12) + b"WEBP" + kind + bytes(4) + content

    return [b"GIF89a" + struct.pack("<HH", width, 3) + b";",
            b"\xff\xd8\xff\xe0\0\4ab\xff\xc2\0\x0b\x08" + struct.pack(">HH", 3, width) + b"\xff\xd9",
            webp(b"VP8 ", bytes(6) + struct.pack("<HH", width, 3)),
            webp(b"VP8L", b"/" + struct.pack("<I", width - 1 | 2 << 14)),
            webp(b"VP8X", bytes(4) + (width - 1).to_bytes(3, "little") + b"\2\0\0")]


def contrast(one, other):
    def luminance(colour):
        shares = [channel / 255 for channel in bytes.fromhex(colour[1:])]
        linear = [share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


def test_the_list_of_sites_holds_at_once_and_only_the_script_is_for_all(serve, ogive):
    server = serve("--allow-origin", "https://flag.example")

    def is_allowed(origin):
        preflight, reply, settings = (server.request(method, path, None, server.owner_token, {"Origin": origin})
                                      for method, path in (("OPTIONS", "/v1/me"), ("GET", "/v1/me"),
                                                           ("GET", "/embed.json")))
        allowed = settings.json["allowed"]
        assert settings.headers.get_all("Access-Control-Allow-Origin") == ["*"]
        assert preflight.status == (204 if allowed else 403)
        assert reply.headers["Access-Control-Allow-Origin"] == (origin if allowed else None)
        return allowed

    assert is_allowed("https://flag.example") and not is_allowed("https://a.example")
    added = ogive.json("origin", "add", " HTTPS://A.example:443/")
    assert added["origin"] == "https://a.example" and server.post("/v1/origins", {"origin": added["origin"]}) == added
    assert is_allowed("https://a.example")
    for near in "http://a.example", "https://a.example:8443", "https://a.example.net", "https://b.a.example", "null":
        assert not is_allowed(near)
    local = server.post("/v1/origins", {"origin": "http://[::1]:3000"})
    for address, cause in {"a.example": "start with", "null": "start with", "*": "its own address", "": "start with",
                           "https://*.a.example": "its own address", "https://a.example/quiz": "leave out the path",
                           "https://me@a.example": "its host", "https://a.example:99999": "its host",
                           "https://a.example\r\nX: y": "its host", "https://": "its host",
                           "https://b\u00fccher.example": "xn--", "ftp://a.example": "start with"}.items():
        assert cause in server.post("/v1/origins", {"origin": address}, status=400)["detail"], address
    assert server.get("/v1/origins")["results"] == [added, local]
    assert "http://[::1]:3000" in ogive.text("origin", "list")
    assert server.delete(f"/v1/origins/{local['id']}") == local
    ogive.run("origin", "remove", "https://A.example/")
    assert not is_allowed("https://a.example")
    server.delete(f"/v1/origins/{added['id']}", status=404)

    script = server.request("GET", "/embed.js")
    main = server.request("GET", re.search(r'"\.(/embed/\w+/embed/main\.js)"', script.text)[1])
    stale = server.request("GET", "/embed/0/embed/main.js")
    assert [reply.headers["Access-Control-Allow-Origin"] for reply in (script, main, stale)] == ["*"] * 3
    assert [reply.headers.get_all("Cache-Control") for reply in (script, main, stale)] == [
        ["no-store"], ["public, max-age=604800, immutable"], ["no-store"]]


def test_the_brand_is_on_every_page_and_report_as_text(serve, ogive):
    server = stock(serve())
    sit(server, "ada")
    server.post(f"{EXAM}/forms", {"count": 1, "length": 3, "name": "F"})
    reports = [f"{EXAM}/{path}" for path in (
        "learners/ada/report", "reports/cohort", "reports/bank", "forms/F%201/paper")]
    plain = server.get(reports[2])
    (ogive.folder / "logo.png").write_bytes(png(40, 20))
    ogive.run("logo", "set", "logo.png")
    brand = ogive.json("brand", "set", "--name", ' <b>A&B</b> {title} "style-src" ', "--colour", "0A7")
    assert brand == server.get("/v1/brand") == {
        "name": '<b>A&B</b> {title} "style-src"', "colour": "#00aa77",
        "logo": "data:image/png;base64," + base64.b64encode(png(40, 20)).decode()}
    ogive.run("report", "bank", "-o", "bank.html")
    pages = [server.get(path) for path in ("/", "/owner", *reports)] + [(ogive.folder / "bank.html").read_text("utf-8")]
    for page in pages:
        assert "<bdi>&lt;b&gt;A&amp;B&lt;/b&gt; {title}" in page and "<b>A&" not in page and brand["logo"] in page
    for page in pages[2:]:
        _, accent = re.findall(r"<style>(.*?)</style>", page, re.DOTALL)
        assert server.get("/assets/shared/theme.css").endswith(accent)
        assert f"'sha256-{base64.b64encode(hashlib.sha256(accent.encode()).digest()).decode()}'" in page

    for change in {"name": "a\nb"}, {"name": "x" * 81}, {"name": "kept out", "colour": "red;}"}, {"colour": "#12345"}:
        server.put("/v1/brand", change, status=400)
    assert server.get("/v1/brand") == brand
    assert server.put("/v1/brand", {"name": "", "colour": ""})["logo"] == brand["logo"]
    assert server.delete("/v1/brand/logo") == {"name": None, "colour": None, "logo": None}
    assert server.get(reports[2]).split("<h1>")[0] == plain.split("<h1>")[0]


def test_any_colour_leaves_text_readable_and_a_logo_is_checked(serve):
    server = serve()
    levels = "00", "77", "ff"
    for colour in [f"#{red}{green}{blue}" for red in levels for green in levels for blue in levels] + ["#3446c4"]:
        server.put("/v1/brand", {"colour": colour})
        rules = re.findall(r":root \{(.*?)\}", server.get("/assets/shared/theme.css"), re.DOTALL)
        light, dark, light_accent, dark_accent = (
            {name: re.sub(r"^#(\w)(\w)(\w)$", r"#\1\1\2\2\3\3", value)
             for name, value in re.findall(r"--([\w-]+): (#\w+)", rule)} for rule in rules)
        for theme in light | light_accent, dark | dark_accent:
            pairs = [("accent", ground) for ground in ("page", "card", "inset", "neutral-tint", "accent-tint")]
            for text, ground in pairs + [("text", "accent-tint"), ("muted", "accent-tint")]:
                assert contrast(theme[text], theme[ground]) >= 4.5, (colour, text, ground)
    assert light_accent["accent"] == "#3446c4"  # One that can be read stays as it is.

    for logo in png(4096, 1), *headers_of_other_kinds(4096), DRAWING:
        kept = server.put("/v1/brand/logo", logo)["logo"]
        assert base64.b64decode(kept.split(",")[1]) == logo
    refused = [(b"", "must be a PNG"), (b"<html>", "must be a PNG"), (png(2, 2)[:-12], "cut short"),
               (png(2, 2) + bytes(256 * 1024), "at most 256 KiB"), (png(1, 4097), "1 by 4097 pixels"),
               *((logo, "4097 by 3 pixels") for logo in headers_of_other_kinds(4097)),
               *((logo[:-1], "cut short") for logo in (*headers_of_other_kinds(5), DRAWING)),
               (DRAWING.replace(b"<rect", b"<script/><rect"), "script"), (b"<svg/>", "xmlns"),
               (DRAWING.replace(b"<rect", b'<rect onload=""'), "script")]
    for logo, cause in refused:
        detail = server.put("/v1/brand/logo?file=mark.png", logo, status=400)["detail"]
        assert detail.startswith("mark.png") and cause in detail, logo[:40]
    assert server.get("/v1/brand")["logo"] == kept
