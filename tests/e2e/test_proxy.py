import subprocess

from playwright.sync_api import expect

from tests.support.pages import start_round, type_words
from tests.support.programs import ROOT, free_port, need, wait_until


def test_the_manuals_nginx_configuration_serves_a_round_with_a_secure_cookie(
    server, visitor, solve, tmp_path
):
    certificate = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=club.example"]
    files = ["-keyout", "key.pem", "-out", "certificate.pem"]
    subprocess.run(
        [need("openssl"), *certificate, *files], cwd=tmp_path, check=True, capture_output=True
    )
    port = free_port()
    site = (ROOT / "docs/nginx.conf").read_text().replace("/etc/ssl/club", str(tmp_path))
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
        ":8501", f":{server.port}"
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        f"http {{ access_log off; {scratch} {site} }}"
    )
    with subprocess.Popen([need("nginx"), "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
        try:
            wait_until((tmp_path / "pid").exists)
            page = visitor(server, ignore_https_errors=True)
            page.goto(f"https://localhost:{port}/account")
            page.get_by_label("Name").first.fill("remote")
            page.get_by_label("PIN", exact=True).first.fill("2468")
            page.keyboard.press("Enter")
            type_words(page, solve(start_round(page))[:1])
            expect(page.get_by_role("status")).to_contain_text("✓")
            expect(page.locator(".pr-status")).to_contain_text("Ranked")
            (cookie,) = [each for each in page.context.cookies() if each["name"] == "primerack"]
            assert (cookie["secure"], cookie["httpOnly"]) == (True, True)
        finally:
            nginx.terminate()
