/// Which version of the C kernels to run. Both give the same results, and the tests run both.
package enum Kernels: CaseIterable {
    case fastest
    case portable
}
