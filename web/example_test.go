package web_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/logic-highlow/highlow/signaling"
	"github.com/logic-highlow/highlow/web"
)

// The page and a signaling server make a whole game, here below /highlow/ on a
// site of your own.
func ExampleHandler() {
	server, err := signaling.New(signaling.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = server.Close() }()

	routes := http.NewServeMux()
	routes.Handle("/highlow/", http.StripPrefix("/highlow", web.Handler()))
	routes.Handle("/highlow/v1/", http.StripPrefix("/highlow", server))
	routes.Handle("/highlow/healthz", http.StripPrefix("/highlow", server))
	site := httptest.NewServer(routes)
	defer site.Close()

	for _, path := range []string{"/highlow/", "/highlow/healthz"} {
		response, err := http.Get(site.URL + path)
		if err != nil {
			log.Panic(err)
		}
		_ = response.Body.Close()
		fmt.Println(path, response.Status)
	}
	// Output:
	// /highlow/ 200 OK
	// /highlow/healthz 200 OK
}
