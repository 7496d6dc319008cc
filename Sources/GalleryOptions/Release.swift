/// What every front end says about itself.
package enum Release {
    package static let version: String = "2.0.0"
}
