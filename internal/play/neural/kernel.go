package neural

// The two loops in which all the time goes. Each product is converted, which
// keeps a compiler from fusing it with the sum.

// plainGather adds to sums each unit's row of weights, times its value.
func plainGather(sums, weights []float32, units []Unit) {
	width := len(sums)
	for at := 0; at < width; at += 8 {
		s := (*[8]float32)(sums[at:])
		s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for _, u := range units {
			w, x := (*[8]float32)(weights[int(u.Index)*width+at:]), u.Value
			s0, s1, s2, s3 = s0+float32(x*w[0]), s1+float32(x*w[1]), s2+float32(x*w[2]), s3+float32(x*w[3])
			s4, s5, s6, s7 = s4+float32(x*w[4]), s5+float32(x*w[5]), s6+float32(x*w[6]), s7+float32(x*w[7])
		}
		s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7] = s0, s1, s2, s3, s4, s5, s6, s7
	}
}

// plainScatter adds to each unit's row of weights the errors, times its value.
func plainScatter(errs, weights []float32, units []Unit) {
	for _, u := range units {
		row := weights[int(u.Index)*len(errs):][:len(errs)]
		for i, e := range errs {
			row[i] += float32(u.Value * e)
		}
	}
}
