// Package docs holds the tests of the README and the manual: their links lead somewhere,
// their commands exist, and those commands that a test can run work as they are written.
package docs
