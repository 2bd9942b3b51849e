package signaling_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/logic-highlow/highlow/signaling"
)

// A server can share a site with other handlers, under any path.
func Example() {
	server, err := signaling.New(signaling.Config{MaxClients: 500})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = server.Close() }()

	routes := http.NewServeMux()
	routes.Handle("/highlow/", http.StripPrefix("/highlow", server))
	site := httptest.NewServer(routes)
	defer site.Close()

	response, err := http.Get(site.URL + "/highlow/healthz")
	if err != nil {
		log.Panic(err)
	}
	_ = response.Body.Close()
	fmt.Println(response.Status)
	// Output: 200 OK
}
