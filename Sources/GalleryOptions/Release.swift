/// What every front end says about itself.
package enum Release {
    package static let version: String = "1.2.0"
}
