# fish completion for gravitty, which knows its own words: see --complete in gravitty(1).
function __gravitty_offers
    set -l before (commandline -opc)
    set -l word (commandline -ct)
    for offer in ($before[1] --complete (string split ' ' -- $before[-1])[-1]" $word" 2>/dev/null)
        if test "$offer" = /
            set -l head (string match -r -- '^.*=' "$word")
            set -l tail (string replace -r -- '^.*=' '' "$word")
            printf '%s\n' "$head"(__fish_complete_path "$tail")
        else
            echo $offer
        end
    end
end
complete -c gravitty -f -a '(__gravitty_offers)'
