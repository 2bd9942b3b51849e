package hosting

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/testing/netns"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestBehindNginx(t *testing.T) {
	ownDomain(t)
	dir, example := t.TempDir(), read(t, rig.Path("deploy/nginx.conf"))
	certificate, key := selfSigned(t)
	write(t, dir, "fullchain.pem", certificate)
	write(t, dir, "privkey.pem", key)
	config := "daemon off; master_process off; pid pid; error_log stderr; events {} http { access_log off;\n"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += kind + "_temp_path " + kind + ";\n"
	}
	config += strings.ReplaceAll(example, "/etc/letsencrypt/live/example.org", dir) + "}"
	rig.Run(t, program(t, "nginx", "-p", dir, "-e", "stderr", "-c", write(t, dir, "nginx.conf", config)))
	useProxy(t, example, certificate)
}

func TestBehindCaddy(t *testing.T) {
	ownDomain(t)
	dir, example := t.TempDir(), rig.Path("deploy/Caddyfile")
	// Caddy signs for itself, and leaves the machine's roots alone.
	config := fmt.Sprintf("{\nlocal_certs\nskip_install_trust\nadmin off\n}\nimport %q\n", example)
	cmd := program(t, "caddy", "run", "--config", write(t, dir, "Caddyfile", config))
	cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+dir, "XDG_CONFIG_HOME="+dir)
	caddy := rig.Run(t, cmd)
	caddy.Await(&caddy.Stderr, "certificate obtained")
	useProxy(t, read(t, example), read(t, filepath.Join(dir, "caddy/pki/authorities/local/root.crt")))
}

// useProxy starts the server as the example's comment says, and uses it.
func useProxy(t *testing.T, example, root string) {
	t.Helper()
	command := match(t, example, `# +highlow (serve .*--public-url (\S+).*)`)
	server, url := rig.Start(t, strings.Fields(command[1])...), command[2]
	server.URL()
	awaitURL(t, root, url)

	response, page := mustGet(t, root, strings.Replace(url, "https:", "http:", 1))
	if got := response.Request.URL.String(); got != url+"/" {
		t.Errorf("plain http led to %s", got)
	}
	engine := url + "/" + match(t, page, `static/[^/"]+/`)[0] + "engine/highlow.wasm"
	if response, body := mustGet(t, root, engine); !response.Uncompressed || !strings.HasPrefix(body, "\x00asm") {
		t.Errorf("the engine came with %v", response.Header)
	}
	_, caller := mustGet(t, root, url+"/v1/whoami")
	match(t, caller, `"address":"`+netns.Address+`","proxy":"trusted"`)

	browser := websocket.Dialer{NetDialContext: dial, TLSClientConfig: trusting(root)}
	conn, _, err := browser.Dial("wss"+strings.TrimPrefix(url, "https")+"/v1/ws", http.Header{"Origin": {"https://" + domain}})
	rig.Check(t, err)
	rig.Check(t, conn.Close())

	play(t, root, url, "turn", "--relay-only")
}
