// Go's sumdb/note as a command, for the tests to compare with.
package main

import (
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"os"

	"golang.org/x/mod/sumdb/note"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	input := must(io.ReadAll(os.Stdin))
	switch os.Args[1] {
	case "keygen":
		signing, verifier, err := note.GenerateKey(rand.Reader, os.Args[2])
		fmt.Println(must(signing, err), verifier)
	case "sign":
		var signers []note.Signer
		for _, key := range os.Args[2:] {
			signers = append(signers, must(note.NewSigner(key)))
		}
		os.Stdout.Write(must(note.Sign(&note.Note{Text: string(input)}, signers...)))
	case "open":
		fmt.Print(must(note.Open(input, note.VerifierList(must(note.NewVerifier(os.Args[2]))))).Text)
	}
}
