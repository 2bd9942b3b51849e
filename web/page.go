package web

import (
	"html"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
)

const maxAddress = 512

// A page names its own address, since a chat app takes no relative one for the
// picture of a link's preview.
type page struct {
	template, version string
	last              atomic.Pointer[addressedPage] // most servers have one address
}

type addressedPage struct {
	address string
	*file
}

func (p *page) at(address string) *file {
	last := p.last.Load()
	if last == nil || last.address != address {
		text := strings.ReplaceAll(p.template, "{{address}}", html.EscapeString(address))
		last = &addressedPage{address, newFile(pageName, []byte(text), p.version, revalidated)}
		p.last.Store(last)
	}
	return last.file
}

// addressOf returns where a request seems to have found the page. A client that lies
// spoils only its own preview.
func addressOf(r *http.Request) string {
	asked, err := url.ParseRequestURI(r.RequestURI)
	if err != nil || len(r.Host)+len(asked.Path) > maxAddress {
		return ""
	}
	address := url.URL{Scheme: "http", Host: r.Host, Path: strings.TrimSuffix(asked.Path, pageName)}
	if r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" {
		address.Scheme = "https"
	}
	return address.String()
}
