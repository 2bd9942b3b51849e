//go:build !unix

package store

import "os"

func giveToFolderOwner(*os.File) error { return nil }
